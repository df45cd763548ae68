import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.util.concurrent.*;

/** How a wait ends: by input, a timeout, a close or an interrupt. Selectors and asynchronous channels too. */
public class Waits extends Probe {
    static volatile boolean hasArrived;

    static void timed(String label, Action action) {
        long start = System.nanoTime();
        attempt(label, action);
        show("    waited in full", () -> System.nanoTime() - start >= 30_000_000);
    }

    static void closed(String label, AutoCloseable socket, Action action) throws Exception {
        Thread thread = blocked(label, action);
        socket.close();
        thread.join();
    }

    static void interrupted(String label, Action action) throws Exception {
        Thread thread = blocked(label, action);
        thread.interrupt();
        thread.join();
    }

    static void sockets() throws Exception {
        ServerSocket server = new ServerSocket(0, 1, LOOPBACK);
        server.setSoTimeout(30);
        timed("accept", server::accept);
        server.setSoTimeout(0);
        Socket client = new Socket(LOOPBACK, server.getLocalPort()), served = server.accept();
        client.setSoTimeout(30);
        timed("read", client.getInputStream()::read);
        closed("accept closed", server, server::accept);
        closed("read closed", served, served.getInputStream()::read);
        try (Link link = Link.open()) {
            closed("write closed", link.near(), () -> {
                for (ByteBuffer block = ByteBuffer.allocateDirect(1 << 20); ; block.clear())
                    if (link.near().write(block) < block.capacity())
                        throw new AsynchronousCloseException();
            });
        }
        try (Link link = Link.open()) {
            interrupted("read interrupted", () -> readText(link.near()));
        }
        ServerSocketChannel listener = ServerSocketChannel.open().bind(ANY_PORT);
        interrupted("accept interrupted", listener::accept);
        DatagramSocket mailbox = new DatagramSocket(ANY_PORT);
        DatagramPacket packet = new DatagramPacket(new byte[1], 1);
        mailbox.setSoTimeout(30);
        timed("receive", () -> mailbox.receive(packet));
        mailbox.setSoTimeout(0);
        closed("receive closed", mailbox, () -> mailbox.receive(packet));
    }

    static void besideABusyThread() throws Exception {
        try (Link link = Link.open()) {
            Thread reader = blocked("beside a busy thread", () -> hasArrived = readText(link.far()).equals("x"));
            link.near().write(bytes("x"));
            while (!hasArrived)
                continue;
            reader.join();
        }
    }

    static void selectors() throws Exception {
        Selector selector = Selector.open();
        show("nothing ready", selector::selectNow);
        timed("select", () -> selector.select(30));
        closed("select woken", selector::wakeup, selector::select);
        interrupted("select interrupted", selector::select);
        Pipe pipe = Pipe.open();
        SelectionKey key = pipe.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
        closed("pipe ready", () -> pipe.sink().write(bytes("piped")), selector::select);
        show("from the pipe", () -> key.isReadable() + " " + readText(pipe.source()));
        try (ServerSocketChannel server = ServerSocketChannel.open().bind(ANY_PORT); SocketChannel client = SocketChannel.open()) {
            show("nobody to accept", () -> ((ServerSocketChannel) server.configureBlocking(false)).accept());
            SelectionKey accepting = server.register(selector, SelectionKey.OP_ACCEPT);
            client.configureBlocking(false);
            client.connect(server.getLocalAddress());
            while (!accepting.isAcceptable())
                selector.select();
            accepting.cancel();
            selector.selectedKeys().clear();
            SelectionKey writing = client.register(selector, SelectionKey.OP_WRITE);
            show("connected", () -> client.finishConnect() + " " + selector.select() + " " + writing.isWritable());
        }
        closed("select closed", selector, selector::select);
    }

    static void asynchronous() throws Exception {
        AsynchronousChannelGroup group = AsynchronousChannelGroup.withFixedThreadPool(2, Thread::new);
        try (var server = AsynchronousServerSocketChannel.open(group).bind(ANY_PORT); var client = AsynchronousSocketChannel.open(group)) {
            Future<AsynchronousSocketChannel> accepted = server.accept();
            client.connect(server.getLocalAddress()).get();
            ByteBuffer buffer = ByteBuffer.allocate(10);
            Future<Integer> count = accepted.get().read(buffer);
            client.write(bytes("later")).get();
            show("asynchronous", () -> count.get() + " " + text(buffer));
            Future<Integer> never = client.read(buffer.clear());
            client.close();
            show("asynchronous read closed", never::get);
        }
        group.shutdownNow();
        show("group ended", () -> group.awaitTermination(5, TimeUnit.MINUTES));
    }

    public static void main(String[] parts) throws Exception {
        selectors();
        if (parts.length == 0) {
            sockets();
            besideABusyThread();
            asynchronous();
        }
    }
}
