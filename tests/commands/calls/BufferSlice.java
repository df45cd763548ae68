import java.nio.ByteBuffer;

/** A temporary duplicate and a slice of a direct buffer for each read. */
public class BufferSlice {
    static final ByteBuffer CHUNK = ByteBuffer.allocateDirect(4096);

    static ByteBuffer window(int from, int length) {
        return CHUNK.duplicate().position(from).limit(from + length).slice();
    }
}
