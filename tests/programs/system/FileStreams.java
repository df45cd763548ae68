import java.io.*;
import java.util.Arrays;

public class FileStreams {
    static void streams() throws IOException {
        try (FileOutputStream out = new FileOutputStream("data")) {
            out.write(200);
            out.write("0123456789".getBytes(), 2, 6);
            out.getFD().sync();
            Show.step("bad range", () -> out.write(new byte[4], 3, 2));
        }
        try (FileOutputStream out = new FileOutputStream("data", true)) {
            out.write(new byte[100_000]);
        }
        FileInputStream in = new FileInputStream("data");
        Show.value("first byte", in::read);
        Show.value("skipped", () -> in.skip(2));
        Show.value("available", in::available);
        Show.value("next", () -> new String(in.readNBytes(4)));
        Show.value("rest", () -> in.readAllBytes().length);
        Show.value("at the end", () -> in.read() + " " + in.read(new byte[3]) + " " + in.read(new byte[0]));
        in.close();
        Show.value("closed", in::read);
        Show.value("missing", () -> new FileInputStream("absent"));
        Show.value("folder", () -> new FileInputStream("."));
        Show.value("below a file", () -> new FileOutputStream("data/inner"));
    }

    static void randomAccess() throws IOException {
        try (RandomAccessFile file = new RandomAccessFile("random", "rw")) {
            file.seek(8);
            file.writeLong(-2);
            file.writeUTF("grün");
            Show.value("length", file::length);
            file.seek(4);
            Show.value("read back", () -> file.readInt() + " " + file.readLong() + " " + file.readUTF());
            file.setLength(10);
            Show.value("cut", () -> file.length() + " " + file.getFilePointer());
            Show.value("past the end", file::readInt);
        }
        try (RandomAccessFile file = new RandomAccessFile("random", "r")) {
            Show.step("read only", () -> file.write(1));
        }
    }

    static void files() throws IOException {
        File folder = new File("a b/été"), file = new File(folder, "日本😀.txt"), here = new File("").getCanonicalFile();
        Show.value("made", () -> folder.mkdirs() + " " + folder.mkdir() + " " + file.createNewFile() + " " + file.createNewFile());
        Show.value("listed", () -> Arrays.toString(folder.list()) + " " + Arrays.toString(file.list()));
        Show.value("kinds", () -> folder.isDirectory() + " " + file.isFile() + " " + new File(".x").isHidden());
        Show.value("time", () -> file.setLastModified(1_234_567_890_123L) + " " + file.lastModified());
        Show.value("executable", () -> file.canExecute() + " " + file.setExecutable(true) + " " + file.canExecute());
        Show.value("canonical", () -> new File("a b/../a b/./absent/../x").getCanonicalPath().substring(here.getPath().length()));
        Show.value("space", () -> here.getTotalSpace() >= here.getUsableSpace() && here.getUsableSpace() > 0);
        Show.value("renamed", () -> file.renameTo(new File("moved")) + " " + file.exists());
        Show.value("deleted", () -> new File("a b").delete() + " " + folder.delete() + " " + folder.delete());
        Show.value("no parent", () -> new File("absent/x").createNewFile());
        Show.value("temporary", () -> File.createTempFile("abc", null, here).length());
    }

    public static void main(String[] args) throws IOException {
        streams();
        randomAccess();
        files();
    }
}
