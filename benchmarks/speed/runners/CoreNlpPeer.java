import edu.stanford.nlp.ie.util.RelationTriple;
import edu.stanford.nlp.ling.CoreAnnotations;
import edu.stanford.nlp.ling.CoreLabel;
import edu.stanford.nlp.naturalli.NaturalLogicAnnotations;
import edu.stanford.nlp.pipeline.Annotation;
import edu.stanford.nlp.pipeline.StanfordCoreNLP;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Properties;

/**
 * ANNOTATORS FILE...: does what python_peer.py does, for CoreNLP's OpenIE or KBP. KBP's triples are
 * written beside each file, for benchmarks/kbp.py.
 */
public class CoreNlpPeer {
  public static void main(String[] arguments) throws Exception {
    Properties settings = new Properties();
    settings.setProperty("annotators", "tokenize,pos,lemma,depparse," + arguments[0]);
    settings.setProperty("openie.resolve_coref", "" + arguments[0].contains("coref"));
    // The quick coreference system, which needs no constituency parse.
    settings.setProperty("coref.algorithm", "statistical");
    settings.setProperty("coref.md.type", "dep");
    StanfordCoreNLP pipeline = new StanfordCoreNLP(settings);
    double started = 0;
    long count = 0;
    for (int file = 1; file < arguments.length; file++) {
      started = cpuSeconds();
      String[] texts = Files.readString(Path.of(arguments[file])).split("\0");
      List<String> rows = new ArrayList<>();
      for (int number = 0; number < texts.length; number++) {
        Annotation document = new Annotation(texts[number]);
        pipeline.annotate(document);
        for (var sentence : document.get(CoreAnnotations.SentencesAnnotation.class)) {
          if (arguments[0].endsWith("openie")) {
            count += sentence.get(NaturalLogicAnnotations.RelationTriplesAnnotation.class).size();
          } else {
            rows.addAll(rows(number, sentence.get(CoreAnnotations.KBPTriplesAnnotation.class)));
          }
        }
      }
      count += rows.size();
      Files.write(Path.of(arguments[file] + ".tsv"), rows);
    }
    if (count == 0) throw new AssertionError("no triples");
    System.out.println(cpuSeconds() - started);
  }

  private static List<String> rows(int document, Collection<RelationTriple> triples) {
    List<String> rows = new ArrayList<>();
    for (RelationTriple triple : triples) {
      String subject = end(triple.subjectLink(), triple.subject);
      String object = end(triple.objectLink(), triple.object);
      rows.add(String.join("\t", "" + document, triple.relationGloss(), subject, object));
    }
    return rows;
  }

  private static String end(String name, List<CoreLabel> words) {
    int start = words.get(0).beginPosition(), end = words.get(words.size() - 1).endPosition();
    return name.replaceAll("\\s+", " ") + "\t" + start + "\t" + end;
  }

  private static double cpuSeconds() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis() / 1000.0;
  }
}
