import edu.stanford.nlp.ling.CoreAnnotations;
import edu.stanford.nlp.naturalli.NaturalLogicAnnotations;
import edu.stanford.nlp.pipeline.Annotation;
import edu.stanford.nlp.pipeline.StanfordCoreNLP;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** COREFERENCE FILE...: does what python_peer.py does, for CoreNLP's OpenIE. */
public class OpenIePeer {
  public static void main(String[] arguments) throws Exception {
    String names = Boolean.parseBoolean(arguments[0]) ? "ner,coref," : "";
    Properties settings = new Properties();
    settings.setProperty("annotators", "tokenize,pos,lemma,depparse," + names + "natlog,openie");
    settings.setProperty("openie.resolve_coref", arguments[0]);
    // The quick coreference system, which needs no constituency parse.
    settings.setProperty("coref.algorithm", "statistical");
    settings.setProperty("coref.md.type", "dep");
    StanfordCoreNLP pipeline = new StanfordCoreNLP(settings);
    double started = 0;
    long triples = 0;
    for (int file = 1; file < arguments.length; file++) {
      started = cpuSeconds();
      for (String text : Files.readString(Path.of(arguments[file])).split("\0")) {
        Annotation document = new Annotation(text);
        pipeline.annotate(document);
        for (var sentence : document.get(CoreAnnotations.SentencesAnnotation.class)) {
          triples += sentence.get(NaturalLogicAnnotations.RelationTriplesAnnotation.class).size();
        }
      }
    }
    if (triples == 0) throw new AssertionError("no triples");
    System.out.println(cpuSeconds() - started);
  }

  private static double cpuSeconds() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis() / 1000.0;
  }
}
