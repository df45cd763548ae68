import java.io.*;
import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.zip.CRC32;
import jdk.net.ExtendedSocketOptions;

/** TCP and Unix-domain sockets. */
public class Streams extends Probe {
    /** More than the kernel holds for a connection, so that the writer must wait for the reader. */
    static final int FLOOD_BYTES = 12 << 20;

    static String digest(ReadableByteChannel channel) throws IOException {
        CRC32 sum = new CRC32();
        long count = 0;
        for (ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 16); channel.read(buffer.clear()) >= 0; ) {
            count += buffer.position();
            sum.update(buffer.flip());
        }
        return count + " bytes, sum " + sum.getValue();
    }

    static ByteBuffer pattern(int length) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(length);
        for (int i = 0; i < length; i += 1009)
            buffer.put(i, (byte) i);
        return buffer;
    }

    static void exchange(InetAddress host) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, host); Socket client = new Socket(host, server.getLocalPort());
             Socket served = server.accept()) {
            show("ends", () -> List.of(served.getInetAddress(), client.getLocalAddress(), served.getPort() == client.getLocalPort()));
            client.getOutputStream().write("hello".getBytes());
            show("read", () -> (char) served.getInputStream().read() + ", then " + served.getInputStream().available());
            served.setOOBInline(true);
            client.sendUrgentData('!');
            client.shutdownOutput();
            show("rest", () -> new String(served.getInputStream().readAllBytes()));
            attempt("write after shutdown", () -> client.getOutputStream().write(1));
        }
    }

    static void failures() throws Exception {
        try (Socket deaf = new Socket(); Socket rival = new Socket(); SocketChannel eager = SocketChannel.open()) {
            deaf.bind(ANY_PORT);
            SocketAddress taken = deaf.getLocalSocketAddress();
            attempt("bind twice", () -> rival.bind(taken));
            attempt("refused", () -> new Socket().connect(taken));
            attempt("refused in time", () -> new Socket().connect(taken, 60_000));
            attempt("refused channel", () -> SocketChannel.open(taken));
            eager.configureBlocking(false);
            attempt("refused later", () -> {
                for (eager.connect(taken); !eager.finishConnect(); )
                    Thread.yield();
            });
        }
        try (Link link = Link.open()) {
            link.far().setOption(StandardSocketOptions.SO_LINGER, 0).close();
            show("reset", () -> readText(link.near()));
            attempt("write after reset", () -> link.near().write(bytes("x")));
        }
    }

    static void floods() throws Exception {
        try (Link link = Link.open()) {
            Future<String> received = inBackground(() -> digest(link.far()));
            ByteBuffer[] parts = {bytes("head"), pattern(FLOOD_BYTES), bytes(""), bytes("tail")};
            show("gathered", () -> link.near().write(parts));
            Path file = Path.of("sent");
            try (FileChannel source = FileChannel.open(Files.write(file, new byte[300_000]))) {
                for (long done = 0; done < source.size(); )
                    done += source.transferTo(done, source.size(), link.near());
            }
            Files.delete(file);
            link.near().shutdownOutput();
            show("received", received::get);
        }
        try (Link link = Link.open()) {
            link.near().configureBlocking(false);
            show("nothing to read", () -> link.near().read(ByteBuffer.allocate(1)));
            ByteBuffer flood = pattern(FLOOD_BYTES);
            while (link.near().write(flood) > 0)
                continue;
            show("full", flood::hasRemaining);
            link.near().setOption(StandardSocketOptions.SO_LINGER, 3000);
            Thread closer = blocked("lingering close", link.near()::close);
            String received = digest(link.far());
            closer.join();
            show("all arrived", () -> received.startsWith(flood.position() + " bytes"));
        }
    }

    static void unixDomain() throws Exception {
        UnixDomainSocketAddress address = UnixDomainSocketAddress.of("door");
        attempt("no such path", () -> SocketChannel.open(address));
        attempt("long path", () -> SocketChannel.open(UnixDomainSocketAddress.of("x".repeat(107))));
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address, 1);
             SocketChannel first = SocketChannel.open(address); SocketChannel second = SocketChannel.open(address)) {
            attempt("path in use", () -> ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address));
            Thread third = blocked("beyond the backlog", () -> SocketChannel.open(address).close());
            try (SocketChannel served = server.accept()) {
                third.join();
                show("paths", () -> List.of(served.getLocalAddress(), served.getRemoteAddress(), first.getRemoteAddress()));
                first.write(bytes("abcdef"));
                ByteBuffer[] parts = {ByteBuffer.allocate(2), ByteBuffer.allocate(9)};
                show("scattered", () -> served.read(parts) + " " + text(parts[0]) + " " + text(parts[1]));
                show("peer", () -> served.getOption(ExtendedSocketOptions.SO_PEERCRED));
            }
        }
        Files.delete(address.getPath());
    }

    public static void main(String[] args) throws Exception {
        exchange(LOOPBACK);
        if (hasIpv6())
            exchange(InetAddress.getByName("::1"));
        failures();
        floods();
        unixDomain();
        try (SocketChannel channel = SocketChannel.open()) {
            showOptions("TCP", channel);
        }
    }
}
