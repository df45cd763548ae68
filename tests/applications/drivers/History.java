import java.io.File;
import java.nio.file.*;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.lib.PersonIdent;

public class History {
    public static void main(String[] args) throws Exception {
        PersonIdent author = new PersonIdent("test", "test@example.org", 0, 0);
        try (Git git = Git.init().setDirectory(new File("state")).call()) {
            for (int i = 0; i < 12; i++) {
                Files.writeString(Path.of("state", "file" + i % 3), ("line " + i + "\n").repeat(i + 1),
                        StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                git.add().addFilepattern(".").call();
                git.commit().setMessage("step " + i).setAuthor(author).setCommitter(author).call();
            }
            git.gc().call();
            git.log().call().forEach(commit -> System.out.println(commit.name()));
            System.out.println(git.blame().setFilePath("file1").call().getSourceCommit(9).getShortMessage());
        }
    }
}
