# Given names that nearly always go with one pronoun. Most are from the name frequencies of the
# US census of 1990 (public domain). Those whose use differs between countries are left out.
he: >
  aaron abe abel abraham abram adalberto adam adan adolfo adolph agustin ahmad ahmed alan alastair albert
  alberto alden aldo alec alejandro alexander alfonso alfonzo alfred alfredo alistair allan allen alois alonzo
  alphonse alphonso alton alvaro alvin amado amos anders anderson andre andreas andres andrew andy anibal
  anthony antoine anton antone antonio antony antwan archie armand armando armin arnold arnulfo aron arron art
  arthur arturo arvid august augustus aurelio austin axel barney barrett barry bart barton basil beau ben
  bengt benito benjamin bennett bernard bernardo bernd bert bertram bill billy björn blaine blake bo bob bobby
  booker boris boyd brad bradford bradley bradly brady brain branden brandon brant brendan brendon brent
  brenton bret brett brian brice brock brooks bruce bruno bryan bryant bryce bryon bud buddy buford burl burt
  burton byron caleb callum calvin carl carlo carlos carlton carmelo carmine carson carter cedric cesar chad
  chadwick chance charles charley chase chauncey chester chet christoper christoph christopher chuck claes
  clarence clark claudio clay clayton clement cletus cleveland cliff clifford clifton clint clinton clyde cody
  cole coleman colin collin columbus conrad cornelius cornell coy craig curt curtis cyril cyrus dalton damian
  damien damion damon dan dane danial daniel danny dante daren darin dario darius darrel darrell darren
  darrick darrin darryl darwin dave david davis dean deandre declan delbert delmar delmer demarcus denis
  dennis denver derek derick derrick desmond dewayne dewey dewitt dexter dick diego dieter dillon dino dirk
  dmitri domingo dominic dominick don donald donn donnell donny donovan donte doug douglas doyle duane dudley
  duncan dustin dwain dwayne dwight earl earle earnest ed eddy edgar edgardo edmond edmund eduardo edward
  edwardo edwin efrain efren egon einar elbert eldon elias elijah eliseo elliot elliott elmer elmo eloy elton
  elvin elvis elwood emanuel emerson emery emil emile emilio emmanuel emmett emory enoch enrique eric erich
  erick erik erling ernest ernesto ernie errol ervin erwin esteban ethan eugene eugenio everett everette ezra
  fabian faustino federico felipe felix ferdinand fermin fernando fidel fletcher florencio florian floyd
  forest forrest foster francisco frank franklin franz françois fred freddy frederic frederick fredric
  fredrick fredrik freeman friedrich fritz galen gareth garfield garland garrett garry garth gary gavin genaro
  geoffrey georg george gerald geraldo gerard gerardo gerhard german gil gilbert gilberto giles gino giovanni
  giuseppe glen glenn gonzalo gordon grady graham grant greg gregg gregorio gregory grover guillermo gunnar
  gus gustav gustavo guy göran günter hal hamish hank hans harlan harley harold harris harrison harry harvey
  hassan heath hector heinrich heinz helmut henri henrik henry herbert heriberto herman herschel hershel
  hilario hilton hipolito hiram hiroshi holger homer horace horacio horst houston howard hubert huey hugh hugo
  humberto hung hussein håkan ian ibrahim ignacio igor ingvar irvin irving irwin isaac isaiah isaias isiah
  isidro ismael israel issac ivan jack jackson jacob jacques jake jamaal jamal jamar jamel james jamison jared
  jarred jarrett jarrod jarvis jason jasper javier jay jayson jed jeff jefferey jefferson jeffery jeffrey
  jeffry jens jerald jeremiah jeremy jermaine jerold jerome jerrod jerrold jerry jesper jess jesse jesus jim
  jimmy joachim joakim joaquin jochen joe joel joesph johan john johnathan johnathon johnny jon jonah jonas
  jonathan jonathon jorge jose josef joseph josh joshua josiah josue juan judson julian julio julius junior
  justin jörg jörgen jürgen kareem karl keenan keith kelvin ken kendrick kenneth kennith kenny kent kenton
  kermit keven kevin kieth kip kirk kjell klaus knut konrad kory kristopher kurt kurtis kyle lamar lamont
  lance landon lanny larry lars lawerence lawrence lazaro leif leland lemuel lenard lennart lenny leo leon
  leonard leonardo leonel leopoldo leroy les lester levi lewis liam lincoln linus linwood lionel lloyd lon
  lorenzo louis lowell loyd lucas luciano lucien lucio ludwig luis lukas luke luther lutz lyle lyman lyndon
  mack magnus malcolm malte manfred manuel marc marcel marcelino marcelo marco marcos marcus marek margarito
  mariano mario mark markus marlon marquis marshall martin marvin mason mathew mats matt matteo matthew
  matthias mattias maurice mauricio mauro max maximo maxwell maynard mckinley mehmet mel melvin merlin mervin
  michael micheal miguel mikael mike mikel miles milford millard milo milton mitch mitchel mitchell mohamed
  mohammad mohammed moises monroe monte monty moritz morris morton moses moshe muhammad murray mustafa myles
  myron napoleon nathan nathaniel neal ned neil nelson nestor newton niall nicholas nick nickolas nicolas
  nigel niklas nils noah noble noe nolan norbert norberto norman normand norris octavio odis olaf olen olin
  oliver olle olof omar omer oren orlando orval orville oscar oskar osvaldo otis otto owen pablo paolo
  pasquale patrick paul pavel pedro per percy pete peter phil philip phillip pierre piers piotr pontus
  porfirio preston pär quentin quincy quintin quinton rafael rainer rajesh raleigh ralf ralph ramiro ramon
  randal randall randell randolph randy raphael rasmus raul ray raymond raymundo reed reggie reginald reid
  reinaldo reinhard reuben rex reyes reynaldo rhys ricardo rich richard richie rick rickey ricky rico
  rigoberto riley rob robby robert roberto robt rocco rocky rod roderick rodger rodney rodolfo rodrick rodrigo
  rogelio roger roland rolando rolf rolland roman romeo ron ronald ronny roosevelt roscoe rosendo ross roy
  ruben rubin rudolph rufus rune rupert russ russel russell rusty ryan sal salvador salvatore samuel sanford
  sanjay santiago saul scot scott scotty sean sebastian sergei sergio seth seymour shane sheldon shelton
  sherman silas simon sixten solomon sonny staffan stan stanford stanley stefan stephan stephen sterling steve
  steven stewart stig stuart sune sven sylvester sören tad tanner ted teddy teodoro terence terrance terrence
  thad thaddeus theodore theron thomas thorsten thurman tim timmy timo timothy tobias tod todd tom tomas tommy
  tony torsten travis trent trenton trevor trey troy truman ty tyree tyrell tyron tyrone tyson ulf ulysses uwe
  valentin vance vaughn vern vernon vicente victor vikram vince vincent virgil vito vladimir volker wade waldo
  walker wallace walter ward warren wayne weldon wendell werner wesley weston wilbert wilbur wilburn wiley
  wilford wilfred wilfredo wilhelm will willard william williams willis willy wilmer wilson wilton winfred
  winston wm wolfgang woodrow wyatt xavier yusuf zachariah zachary zachery zane åke
she: >
  abbey abbie abby abigail ada addie adela adelaida adelaide adele adelina adeline adell adriana adriane
  adrianna adrianne adrienne agatha agnes agneta agnieszka aida aileen aimee aisha alaina alana alanna alba
  alberta albina alda alecia alejandra alene alesha alesia aleta aletha alexa alexandra alexandria alfreda
  alice alicia alina aline alisa alisha alison alissa allene allie allison allyson alma alpha alta altagracia
  althea alvina alyce alyson alyssa amalia amanda amber amelia ami amie amina amparo amy ana anabel anastasia
  andra andria angela angelia angelica angelina angeline angelique angelita angie anh anissa anita anja anjali
  anke ann anna annabelle annamarie anne annegret anneli annemarie annetta annette annie annika annmarie
  antionette antje antoinette antonette april araceli aracely ardis ardith aretha ariana arleen arlene arline
  armida artie ashlee ashleigh ashton asia astrid athena audra audrey augusta aura aurelia aurora autumn ava
  avis bambi barb barbara barbra beatrice beatriz becky belen belinda bella belle belva benita berit
  bernadette bernadine bernice berniece bernita berta bertha bertie beryl bess bessie beth bethany betsy bette
  bettie bettina betty bettye beulah beverley bianca birdie birgit birgitta blanca blanch blanche bobbi bonita
  bonnie bonny brandi brandie brandy breanna brenda brenna briana brianna brianne bridget bridgett bridgette
  brigette brigitte britney britt britta brittani brittany brittney brook brooke caitlin caitlyn callie
  camilla candace candelaria candi candice candida candy cara caren cari caridad carina carissa carla carleen
  carlene carlotta carly carman carmel carmela carmelita carmella carole carolee carolina caroline carolyn
  carrie caryl caryn casandra cassandra cassie catalina catharine catherine cathie cathleen cathrine cathryn
  cathy catina catrina cecelia cecile cecilia celeste celestine celia celina chanda chandra chanel chantal
  chantel charisse charity charla charleen charlene charline charlotte charmaine chasity chastity chelsea
  chelsey chelsie cheri cherie cherly cherry cheryl cheryle chiara chiquita chloe chrissy christa christal
  christen christi christie christin christina christine christy chrystal cindi cindy cinthia claire clara
  clare clarice clarissa claudette claudia claudine clementine coleen colette colleen collette concepcion
  concetta connie constance consuelo cora coral cordelia cori corina corine corinna corinne cornelia corrie
  corrine cortney cristal cristina cristine cristy crystal cynthia dagmar daisy dalia damaris danelle danette
  daniela daniella danielle danita danna daphne dara darci darcy daria darla darleen darlene dawn dawna dayna
  deana deann deanna deanne debbie debby debi debora deborah debra debrah deena deidra deidre deirdre delfina
  delia delilah della delma delois delores deloris delphine demetria dena denice denise desiree dessie destiny
  dian diana diane diann dianna dianne dina dinah dionne dixie dollie dolly dolores dominga dona donita donna
  dora dorcas doreen dorene doretha dori dorinda doris dorothea dorothy dorris dortha dorthy dottie dovie
  dulce earlene earline earnestine easter ebba ebony edie edith edna edwina edythe effie eileen elaina elaine
  elba elda eleanor eleanore elena elenor elida elin elinor elisa elisabet elisabeth elise elissa eliza
  elizabeth elizebeth elke ella ellen ellie elma elnora eloisa eloise elouise elsa elsie elva elvia elvira
  elyse emilia emilie emily emma ena enid enriqueta era erica ericka erika erlinda erma erna ernestina
  ernestine esmeralda esperanza essie estela estella estelle ester esther ethel etta eugenia eula eulalia
  eunice eva evangelina evangeline eve evette evie evonne fabiola faith fannie fanny farrah fatima fawn fay
  faye felecia felicia felicita felicitas felipa felisha fern filomena fiona flor flora florence florida
  florine flossie floy fran frances francesca francine francisca franziska françoise freda freida frida frieda
  gabriela gabriella gabrielle garnet gay gaye gayla gemma gena geneva genevieve genoveva georgette georgia
  georgiana georgianna georgie georgina geraldine gerda geri germaine gerri gertie gertrude gilda gillian gina
  ginger ginny gisela giselle giulia gladys glenda glenna gloria goldie grace gracie graciela gregoria greta
  gretchen griselda gudrun guillermina gun gunilla gussie gwen gwendolyn hailey haley hallie hanna hannah
  hannelore harriet harriett harriette hattie haydee hayley hazel heather hedvig heidi heike helen helena
  helene helga hellen henrietta herlinda hermelinda herminia hester hilda hildegard hillary holli hollie holly
  hope hortencia hortense ida idella ila ileana ilene ilse ima imelda imke imogen imogene ina india ines inez
  inger ingrid iola iona ione irene iris irma isabel isabell isabella isabelle iva ivette ivonne ivy jacklyn
  jaclyn jacque jacquelin jacqueline jacquelyn jacquline jada jaimie jami jamila jana jane janeen janel janell
  janelle janet janette janice janie janina janine janis janna jannette jannie jaqueline jasmin jasmine jayme
  jayne jeana jeane jeanetta jeanette jeanie jeanine jeanna jeanne jeannette jeannie jeannine jena jenelle
  jenifer jeniffer jenna jennette jenni jennie jennifer jenny jeri jerri jerrie jesica jessica jill jillian
  joanie joann joanna joanne jocelyn jodi jodie joelle joellen johanna johnna joleen jolene joni jonnie josefa
  josefina josephina josephine josette josie jovita joy joyce joycelyn juana juanita judi judith judy juli
  julia juliana julianna julianne julie juliet juliette june jung justina justine jutta kaitlin kaitlyn kajsa
  kala kami kara karen karin karina karissa karla karol karolyn karon karrie karyn kassandra katarina
  katarzyna kate katelyn katharine katherine katheryn kathi kathie kathleen kathrin kathrine kathryn kathy
  katie katina katja katrin katrina katy kaye kayla keely keisha kelli kellie kelsey kendra kenya keri kerri
  kerrie kerstin kesha keshia kia kimberlee kimberley kimberly kira kirsten kisha kitty kori krista kristal
  kristen kristi kristie kristin kristina kristine kristy krystal krystle kyla kylie kyong kyra kyung lacey
  lacie ladonna lakeisha lakesha lakeshia lakisha lan lana laquita lara larissa lashanda lashawn lashonda
  latanya latasha latisha latonia latonya latosha latoya latrice latricia laura laureen laurel lauren lauretta
  laurette lauri laurie lavina lavon lavonne lawanda lea leah leann leanna leanne leatrice leeann leila
  leilani leisa lela lelia lena lenora lenore leola leona leone leonor leonora leora leota lesa lessie leta
  letha leticia letitia lettie lia libby lida lidia lila lilia lilian liliana lillian lillie lilly lily lina
  linda lindy linnea linnie lisa lise lisette lissette liz liza lizabeth lizbeth lizette lizzie lois lola
  lolita lona lora loraine lorena lorene lorenza loretta lori lorie lorine lorna lorraine lorri lorrie lotta
  lottie louann louella louisa louise lourdes lovie luann luanne lucia lucie lucila lucile lucille lucinda
  lucretia lucy luella luisa lula lulu lura luz lydia lyn lynda lyndsey lynette lynne lynnette mabel mable
  mackenzie madeleine madeline madelyn madge madonna mae maeve magda magdalena magdalene maggie magnolia mai
  maja majorie malin malinda malissa mallory mamie mandi mandy manuela mara maranda marcela marcelina marcella
  marcelle marci marcia marcie marcy margaret margareta margarette margarita marge margery margie margo margot
  margret marguerite mari maria mariah mariam mariana mariann marianna marianne maribel maricela marie
  marietta marilee marilyn marilynn marina marisa marisela marisol marissa marita maritza marjorie marjory
  marla marlena marlene marlyn marlys marnie marquerite marquita marsha marta martha marti martina marva
  marvel mary maryann maryanne marybeth maryellen maryjane marylin marylou matilda matilde mattie maud maude
  maudie maura maureen maurine mavis maxie maxine may maya maybelle mayme mayra meagan meaghan megan meghan
  mei melanie melba melina melinda melisa melissa mellisa mellissa melodie melody melony melva melvina
  mercedes merry meta mia micaela michaela michell michelle migdalia milagros mildred millicent millie mimi
  mindy minerva minnie miranda mireya miriam mirian mirna missy misti misty mittie mitzi moira mollie molly
  mona monica monika monique mozelle muriel myra myriam myrna myrtis myrtle märta nadia nadine nakia nan nanci
  nancy nanette nannette nannie naomi natalia natalie natasha nathalie natividad nedra nelda nele nell nellie
  nelly nena nereida nettie neva niamh nichole nicki nicole niki nikki nila nilda nina nita noelle noemi nola
  nona nora noreen norma nova novella nydia octavia odessa ofelia ok oleta olga olive olivia oma ona opal
  ophelia ora oralia orpha paige pam pamala pamela pansy patrica patricia patsy patti pattie patty paula
  paulette paulina pauline pearl pearlie pearline peggie peggy penelope pennie penny perla pernilla petra
  philippa phillis philomena phoebe phuong phylis phyliss phyllis pilar polly portia precious pricilla
  priscilla priya prudence rachael racheal rachel rachelle rae rafaela ramona randi raquel raven reba rebeca
  rebecca rebekah regina reina rena renae renata renate renee renita reta retha reva reyna rhea rhiannon rhoda
  rhonda richelle rita robbin roberta robyn rochelle rocio roma romona rona ronda rosa rosalba rosalee rosalia
  rosalie rosalina rosalind rosalinda rosalyn rosanna rosanne rose roseann roseanna roseanne rosella roselyn
  rosemarie rosemary rosetta rosie rosina rosita roslyn rowena roxana roxane roxann roxanna roxanne roxie ruby
  rubye ruth ruthann ruthie sabina sabine sabrina sadie salina sallie sally samantha samatha sandi sandra
  sanjuana sanjuanita sanna sara sarah saundra savannah scarlett selena selina selma serena shaina shalonda
  shameka shamika shana shanda shanna shanon shanta shante shantel shara shari sharla sharlene sharon sharonda
  sharron sharyn shauna shawna shayla shayna sheena sheila shelia shelley shelli shellie shelly sheree sheri
  sherie sherita sherri sherrie sherrill sherry sheryl shiela shirlene shirley shonda sierra sigrid silke
  silvia siobhan siv socorro sofia soledad solveig sondra sonia sonja sonya soon sophia sophie staci stacia
  stacie starla starr stefanie stella stephanie stephany stephenie stina sue summer sunny susan susana susanna
  susannah susanne susie suzan suzanna suzanne suzette svetlana sybil sylvia tabatha tabitha tamara tameka
  tamela tamera tami tamika tammi tammie tammy tamra tamsin tana tania tanisha tanja tanya tara taryn tasha
  tatiana tawana tawanda tawnya teena tena tera teresa terese teresita teressa teri terra terri terrie tessa
  tessie thea theda thelma theodora theresa therese thuy tia tiana tiara tierra tiffani tiffanie tiffany
  tillie tina tisha tomasa tomeka tonia tonja tonya tori tosha tove toya traci tracie trena tresa tressa treva
  tricia trina trisha trista trudy twila twyla tyra ulla ulrika una ursula ute vada valarie valencia valentina
  valeria valerie valorie vanessa veda velda velma venessa venita venus vera verda vergie verla verna vernell
  vernice veronica vesta vickey vicki vickie vicky victoria vida vikki vilma viola violet violeta virgie
  virgina virginia viviana vonda wanda wendi wendy wilda wilhelmina willa wilma windy winifred winnie
  winnifred winona xiomara yadira yasmin yesenia ylva yolanda yolonda yoshiko yvette yvonne zelda zella zelma
  zenaida zoe zoila zola zoraida åsa
