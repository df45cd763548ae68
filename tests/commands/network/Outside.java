import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.util.concurrent.*;

/** Talks with the test, which is another process. */
public class Outside extends Probe {
    /** Answers over the socket that is standard input. */
    static void inherited() throws Exception {
        Channel channel = System.inheritedChannel();
        if (channel instanceof DatagramChannel mailbox) {
            ByteBuffer question = ByteBuffer.allocate(100);
            SocketAddress sender = mailbox.receive(question);
            mailbox.send(question.flip(), sender);
            return;
        }
        try (SocketChannel link = channel instanceof ServerSocketChannel server ? server.accept() : (SocketChannel) channel) {
            link.write(bytes(readText(link)));
        }
    }

    /** Waits for a late answer, with a timeout and beside a busy thread. */
    static void patient(int port) throws Exception {
        try (Socket socket = new Socket(LOOPBACK, port)) {
            Future<Integer> answer = inBackground(socket.getInputStream()::read);
            inBackground(() -> {
                while (!answer.isDone())
                    Thread.yield();
                return null;
            });
            show("answer", () -> answer.get(5, TimeUnit.MINUTES));
        }
    }

    public static void main(String[] args) throws Exception {
        if (args.length == 0)
            inherited();
        else
            patient(Integer.parseInt(args[0]));
    }
}
