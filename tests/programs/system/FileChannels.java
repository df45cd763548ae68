import static java.nio.file.StandardOpenOption.*;

import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;

public class FileChannels {
    static ByteBuffer text(String text) { return ByteBuffer.wrap(text.getBytes()); }

    static void file() throws Exception {
        try (FileChannel channel = FileChannel.open(Path.of("a"), CREATE, READ, WRITE);
                FileChannel other = FileChannel.open(Path.of("b"), CREATE, WRITE)) {
            Show.value("gathered", () -> channel.write(new ByteBuffer[] {text("hello "), text("channel")}));
            channel.write(text("J"), 0);
            channel.force(true);
            ByteBuffer head = ByteBuffer.allocate(4), tail = ByteBuffer.allocateDirect(20);
            Show.value("scattered", () -> channel.position(0).read(new ByteBuffer[] {head, tail}) + " " + new String(head.array()));
            Show.value("at the end", () -> channel.read(tail) + " " + channel.read(tail, 11));
            Show.value("transferred", () -> channel.transferTo(6, 99, other) + " " + Files.readString(Path.of("b")));
            Show.value("cut", () -> channel.truncate(5).size() + " " + channel.position());
            try (FileLock lock = channel.lock()) {
                Show.value("locked", lock::isValid);
                Show.value("locked twice", channel::tryLock);
            }
            MappedByteBuffer shared = channel.map(FileChannel.MapMode.READ_WRITE, 5000, 9000);
            shared.putLong(8000, 0x4142434445464748L).put(0, (byte) 7);
            shared.force().load();
            channel.map(FileChannel.MapMode.PRIVATE, 5000, 1).put((byte) 9);
        }
        byte[] bytes = Files.readAllBytes(Path.of("a"));
        Show.value("mapped", () -> bytes.length + " " + bytes[5000] + " " + new String(bytes, 13000, 8));
    }

    /** More than a pipe holds, so that each side has to wait for the other. */
    static void pipe() throws Exception {
        Pipe pipe = Pipe.open();
        Thread writer = new Thread(() -> {
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(300_000));
            } catch (Exception thrown) {
                throw new AssertionError(thrown);
            }
        });
        writer.start();
        Show.value("piped", () -> Channels.newInputStream(pipe.source()).readAllBytes().length);
        writer.join();
    }

    static void interrupt() throws Exception {
        Pipe pipe = Pipe.open();
        Thread reader = new Thread(() -> Show.value("interrupted", () -> pipe.source().read(ByteBuffer.allocate(1))));
        reader.start();
        Thread.sleep(20);
        reader.interrupt();
        reader.join();
        Show.value("no reader", () -> pipe.sink().write(text("x")));
    }

    public static void main(String[] args) throws Exception {
        file();
        pipe();
        interrupt();
        try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(Path.of("b"))) {
            Show.value("asynchronous", () -> channel.read(ByteBuffer.allocate(99), 2).get());
        }
    }
}
