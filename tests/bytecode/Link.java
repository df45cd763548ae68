import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;

/** Links class files without running them. Reads "FILE\tLIBRARY" lines, and prints "ok" or the error for each. */
public class Link extends URLClassLoader {
    Link(Path library) throws Exception {
        super(new URL[] {library.toUri().toURL()}, getPlatformClassLoader());
    }

    String link(byte[] bytes) {
        try {
            defineClass(null, bytes, 0, bytes.length).getFields(); // links the class, and does not initialize it
            return "ok";
        } catch (LinkageError | SecurityException error) {
            return error.getClass().getSimpleName() + " " + String.valueOf(error.getMessage()).replaceAll("\\s+", " ");
        }
    }

    public static void main(String[] args) throws Exception {
        for (Scanner input = new Scanner(System.in); input.hasNextLine();) {
            String[] paths = input.nextLine().split("\t");
            try (Link loader = new Link(Path.of(paths[1]))) {
                System.out.println(loader.link(Files.readAllBytes(Path.of(paths[0]))));
            }
        }
    }
}
