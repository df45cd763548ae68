import java.io.*;
import java.nio.file.Files;
import java.util.zip.Inflater;

/** Subclasses may reuse the names of the private fields that natives read. */
public class Subclasses {
    interface Constants { String path = "constant"; }

    static class Counted extends File {
        int path = 7;
        Counted(String name) { super(name); }
    }

    static class Labelled extends File implements Constants {
        Labelled(String name) { super(name); }
    }

    static class Input extends FileInputStream {
        String fd = "input";
        Input(File file) throws IOException { super(file); }
    }

    static class Output extends FileOutputStream {
        long fd = -1;
        Output(File file) throws IOException { super(file); }
    }

    static class Unpacker extends Inflater {
        Object inputConsumed = "untouched";
    }

    public static void main(String[] arguments) throws Exception {
        try (Output out = new Output(new Counted("data"))) {
            out.write("abc".getBytes());
        }
        Show.value("length", () -> new Counted("data").length());
        Show.value("exists", () -> new Labelled("data").exists());
        try (Input in = new Input(new File("data"))) {
            Show.value("read", () -> new String(in.readAllBytes()) + " " + in.fd);
        }
        Unpacker unpacker = new Unpacker();
        unpacker.setInput(Files.readAllBytes(new File("data").toPath()));
        Show.value("inflate", () -> unpacker.inflate(new byte[8]));
        Show.value("fields", () -> unpacker.inputConsumed + " " + unpacker.getBytesRead());
    }
}
