import java.io.*;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.Arrays;
import java.util.zip.*;

public class Compression {
    static final byte[] TEXT = "a rose is a rose is a rose; ".repeat(2000).getBytes();

    static long checksum(Checksum sum) {
        sum.update(7);
        sum.update(TEXT, 3, 5000);
        sum.update(ByteBuffer.allocateDirect(100).put(TEXT, 0, 100).position(10));
        return sum.getValue();
    }

    static ByteBuffer buffer(boolean direct) { return direct ? ByteBuffer.allocateDirect(TEXT.length) : ByteBuffer.allocate(TEXT.length); }

    static String roundTrip(boolean directText, boolean directPacked) throws DataFormatException {
        ByteBuffer packed = buffer(directPacked), unpacked = buffer(directText);
        Deflater deflater = new Deflater();
        deflater.setDictionary(buffer(directText).put(TEXT, 0, 30).flip());
        deflater.setInput(buffer(directText).put(TEXT).flip());
        deflater.setLevel(9);
        deflater.finish();
        while (!deflater.finished()) deflater.deflate(packed);
        Inflater inflater = new Inflater();
        inflater.setInput(packed.flip());
        String first = inflater.inflate(unpacked) + " " + inflater.needsDictionary();
        inflater.setDictionary(TEXT, 0, 30);
        inflater.inflate(unpacked);
        return first + " " + inflater.finished() + " " + unpacked.flip().equals(ByteBuffer.wrap(TEXT)) + " " + inflater.getAdler();
    }

    static void archive() throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(new FileOutputStream("a.zip"))) {
            out.putNextEntry(new ZipEntry("in/rosé"));
            out.write(TEXT);
        }
        try (ZipFile zip = new ZipFile("a.zip"); var system = FileSystems.newFileSystem(Path.of("a.zip"))) {
            Show.value("entry", () -> Arrays.equals(TEXT, zip.getInputStream(zip.getEntry("in/rosé")).readAllBytes()));
            Show.value("file system", () -> Files.readAllBytes(system.getPath("in/rosé")).length);
        }
    }

    public static void main(String[] args) throws IOException {
        Show.value("checksums", () -> checksum(new CRC32()) + " " + checksum(new Adler32()) + " " + checksum(new CRC32C()));
        for (int i = 0; i < 4; i++) {
            int kinds = i;
            Show.value("round trip", () -> roundTrip(kinds > 1, kinds % 2 == 1));
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(TEXT);
        }
        byte[] gzip = packed.toByteArray();
        Show.value("gzip", () -> Arrays.equals(TEXT, new GZIPInputStream(new ByteArrayInputStream(gzip)).readAllBytes()));
        Show.value("cut short", () -> new GZIPInputStream(new ByteArrayInputStream(gzip, 0, 40)).readAllBytes());
        Show.value("not deflated", () -> new InflaterInputStream(new ByteArrayInputStream(TEXT)).read());
        archive();
    }
}
