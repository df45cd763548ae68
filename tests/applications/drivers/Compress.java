import java.io.*;
import java.util.Arrays;
import org.apache.commons.compress.compressors.*;

public class Compress {
    public static void main(String[] args) throws Exception {
        byte[] data = Arrays.toString(new java.util.Random(1).ints(8000, 0, 500).toArray()).getBytes();
        CompressorStreamFactory factory = new CompressorStreamFactory();
        for (String format : new String[] {"bzip2", "xz", "gz", "lzma", "snappy-framed"}) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream out = factory.createCompressorOutputStream(format, packed)) {
                out.write(data);
            }
            InputStream in = factory.createCompressorInputStream(format, new ByteArrayInputStream(packed.toByteArray()));
            System.out.println(Arrays.hashCode(packed.toByteArray()) + " " + Arrays.equals(data, in.readAllBytes()));
        }
    }
}
