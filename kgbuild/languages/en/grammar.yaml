# Function words, and verbs that bear on other clauses. What is not explained here is in kgbuild/languages/lexicon.py.

copula: be
passive_auxiliaries: [be]
perfect_auxiliaries: [have]
genitives: ["{}'s", "{}'s"]
implied:
  identity: [is, be]
  possession: [has, have]
  affiliation: [is with, be with]
  authorship: [is by, be by]
  containment: [is in, be in]
  birth: [was born, be born]
  death: [died, die]
of: of
owner_markers: [for]
agent_markers: [by]
partner_markers: [to]
locatives: [in, at]
workplace_markers: [at]
# "says Jo Berg of Acme"
affiliation_markers: [of, from, with, at]
# "works as an engineer"
role_markers: [as]
# "promoted to manager"
promotion_markers: [to]
linking_verbs: [become, remain]
honorifics: [mr, mrs, ms, miss, mx, dr, prof, sir, dame, rev, sen, rep, gov, gen, col, capt, lt, sgt]
articles: [a, an, the]
relatives: [who, whom, which, that, whose]
place_relatives: [where]
place_adverbs: [there]
disjunctions: [or]
contrasts: [but, yet, instead, rather]
pairwise: [respectively]
birth_marks: [born, b., b, née, nee]
death_marks: [died, d., d]

negators: [not, n't, never, no, nor, neither, none, nobody, nothing, without, hardly, scarcely,
  instead, rather, cannot]
# "not only"
spared_by_negation: [only, just, merely, least, surprisingly, doubt, fewer, less, until, long]
# "no longer"
ceased_by_negation: [longer, anymore]
conditions: [if, unless, whether, provided, providing, assuming, supposing, lest, case, as though,
  as if]
# they can stand for a statement
demonstratives: [that, this]
# "according to"
sources: [according]

auxiliaries:
  future: [will, shall, "'ll", wo]
  possible: [may, might, could, can, ca]
  necessary: [must, should, ought, need]
  conditional: [would]

modifiers:
  possible: [perhaps, maybe, possibly, probably, likely, presumably, potentially, conceivably, potential,
    possible, prospective, would-be, aspiring, probable, hopefully, proposed, planned]
  reported: [reportedly, allegedly, supposedly, purportedly, apparently, seemingly, reputedly, ostensibly,
    alleged, supposed, purported, rumoured, rumored, suspected, unconfirmed, unverified, reputed,
    self-proclaimed, self-styled, self-described]
  negated: [almost, nearly, fake, forged, bogus, phoney, phony, fictional, fictitious, falsely, wrongly,
    mistakenly, incorrectly, erroneously, false, untrue]
  ceased: [former, formerly, ex, ex-, previous, previously, earlier, onetime, one-time, then-,
    retired, erstwhile, sacked, ousted, fired, originally, once, until recently]
  future: [incoming, future, designate, elect, soon-to-be]
  current: [now, currently, today, still, since, presently, always, long, ever]

# What a word does to the clause beneath it. A clause under any other word is not asserted.
#   speech: a neutral report    factive: it is taken for granted, also if the word is negated
#   evident, carried: it is so if the word holds    the others: they only say why it is not asserted
governors:
  speech: [say, announce, tell, add, state, explain, write, report, confirm, note, declare, admit,
    acknowledge, reveal, disclose, stress, emphasise, emphasize, recall, point out, comment, remark,
    reply, respond, answer, continue, conclude, warn, mention, inform, concede, tweet, observe,
    clarify, reiterate, read, confess, statement, announcement, confirmation, quote]
  factive: [know, discover, learn, realise, realize, regret, remember, notice, fact, news, glad, proud,
    pleased, happy, delighted, aware, unaware, sorry, excited, thrilled, surprised, surprising, angry,
    resent, lament, conceal, hide, secret, revelation, discovery, disclosure, update, breaking, thank,
    praise, congratulate, honour, honor, apologise, apologize, convict, sentence, jail, fine]
  evident: [show, find, see, prove, mean, turn out, emerge, establish, rule, true, clear, proof,
    reason, result, background, problem]
  carried: [manage, begin, start, continue, go on, keep, help, come, happen, proceed, end up, force,
    get, remain, dare, succeed, resume, spend, enjoy, go, choose, be, grow up, lead, cause,
    specialise, specialize, end]
  negated: [fail, refuse, decline, neglect, forget, avoid, unable, prevent, ban, bar, pretend, false,
    untrue, wrong, lie, myth, rule out, turn down]
  ceased: [use, stop, cease, quit, give up, finish]
  future: [going, set, due, about, schedule, slate]
  possible: [may, possible, likely, unlikely, able, consider, expect, predict, speculate, doubt, wonder,
    ask, unclear, fear, hope, imagine, possibility, chance, tip, risk, allow, permit]
  denied: [deny, dispute, reject, dismiss, refute, contest, denial]
  reported: [claim, allege, rumour, rumor, believe, think, suggest, suspect, seem, appear, insist,
    argue, assert, maintain, accuse, understand, assume, suppose, allegation, suggestion,
    speculation, accusation, belief, gossip, reports, charge, testify]

control:
  subject: [promise, vow, pledge, threaten, offer, swear, owe]
  object: [call, call on, call upon, appeal, plead, urge, press, pressure, lobby, rely, count, wait,
    hire, appoint, name, pick, choose, select, elect, nominate, send, pay, recruit, task, commission,
    invite, ask, tell, order, instruct, persuade, encourage, advise, warn, bribe, bring in]

ascriptions:
  holds: [be, remain, serve, work, act, continue, stay, stay on, employ, spend, be employed]
  starts: [become, take over, start, begin, join, rejoin, succeed, replace, return, step in, come, move,
    rise, go on]
  appoints: [appoint, name, elect, re-elect, make, promote, hire, recruit, install, reappoint, pick,
    choose, swear in, bring in, welcome]
  ends: [resign, retire, step down, stand down, quit, leave, depart]
  removes: [fire, sack, dismiss, oust, remove]

# "IT-chefen" names no employer
not_names: [it, hr, pr, tv, us, uk, ex, co, vice, ai, r&d]
sequence_markers: [after, before, since, when, whenever, once, until, while, upon, prior]
# sources that nobody vouches for
hearsay: [rumour, rumor, gossip, source, speculation, allegation, claim, legend, insider, some,
  critic, people, person, tipster, prosecutor, prosecution, indictment, lawsuit, suit, complaint,
  plaintiff, accuser, myth, theory]
# modifiers that are no part of a job title
not_roles: [new, current, own, longtime, long-time, veteran, then, young, old, famous, leading, top,
  key, outgoing]
ascribing_adjectives: [chief, executive, principal, regular, resident, favourite, favorite, patient,
  official, associate, representative, expert, forward, lead]
example_markers: [include, including, such as, like]
role_modifiers:
  ceased: [then, late, past, departed, dismissed, deposed, resigned, deceased, emeritus, emerita,
    at the time, at that time]
  future: [next]
  current: [current, present, new]
loose_prepositions: [without, during, despite, after, before, like, unlike, amid, because of, due to,
  following, since, until, than, while, within, throughout, besides, between, per, via, along with]
idle_adverbs: [also, then, later, however, meanwhile, too, so, thus, therefore, instead, just, already,
  yet, again, recently, even, finally, eventually, subsequently, additionally, further, furthermore,
  moreover, likewise, similarly, actually, really, indeed, both, either, here, there, when, how, why,
  soon, well, as, nevertheless, nonetheless, though, anyway, notably, ultimately, afterwards,
  thereafter, simply, certainly, obviously, definitely, respectively, unfortunately, overall, otherwise]
light_verbs: [have, take, make, do, get, give, put, place, keep, bring, use, see, find, need, show, set]
# they make a phrase lean on its context
pointers: [this, that, these, those, such, other, another, same, similar, following, latter, further,
  more, some, any, what, which]
# "because", "by": what follows is so
real_markers: [by, while, whilst, despite, besides, as, with, in addition, thanks, though, although,
  because, whereas, where, now, given, due, just as]
# "blamed Jo for lying": Jo lied
deed_markers: [as, of, for, from, into, with, over, against, out of]
postponements: [until, till]
particles: [down, up, out, off, over]
# posts held beside another
sidelines: [visiting, adjunct, honorary, part-time, non-executive, chair, chairman, chairwoman, adviser]
neither_nor: [neither, nor]
transfer_markers: [to, from]  # the first marks a recipient
# begin a title, and never end a name
ranks: [vice, deputy, minority, majority, acting, chief]
# nouns with a capital
name_openers: [general, admiral, colonel, major, lieutenant, sergeant, king, queen, prince, princess,
  emperor, sultan, sheikh, pope, cardinal, archbishop, rabbi, imam, lord, lady, senators, presidents,
  representatives, hurricane, storm, typhoon, cyclone]
