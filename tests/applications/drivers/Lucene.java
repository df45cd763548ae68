import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.FSDirectory;

public class Lucene {
    public static void main(String[] args) throws Exception {
        FSDirectory folder = FSDirectory.open(Files.createDirectory(Path.of("state")));
        try (IndexWriter writer = new IndexWriter(folder, new IndexWriterConfig(new StandardAnalyzer()))) {
            for (int i = 0; i < 3000; i++) {
                Document document = new Document();
                document.add(new TextField("text", "word" + i % 97 + " term" + i * i % 89, Field.Store.YES));
                writer.addDocument(document);
                if (i % 200 == 0)
                    writer.commit();
            }
            writer.forceMerge(1);
        }
        try (IndexReader reader = DirectoryReader.open(folder)) {
            System.out.println(new IndexSearcher(reader).count(new FuzzyQuery(new Term("text", "wort12"))));
        }
    }
}
