import java.io.*;
import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.util.*;
import java.util.concurrent.*;

import static java.nio.charset.StandardCharsets.UTF_8;

/** What the programs share. Each talks only to its own sockets, on the loopback address. */
class Probe {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);

    interface Action {
        void run() throws Exception;
    }

    static void show(String label, Callable<?> question) {
        Object outcome;
        try {
            outcome = question.call();
        } catch (Exception thrown) {
            outcome = thrown;
        }
        System.out.println(label + ": " + outcome);
    }

    static void attempt(String label, Action action) {
        show(label, () -> {
            action.run();
            return "done";
        });
    }

    /** Returns once the new thread is inside a native method of the channels, or has ended. */
    static Thread blocked(String label, Action action) throws InterruptedException {
        Thread thread = new Thread(() -> attempt(label, action));
        thread.start();
        for (int sightings = 0; sightings < 3 && thread.isAlive(); Thread.sleep(2)) {
            StackTraceElement[] stack = thread.getStackTrace();
            boolean waits = stack.length > 0 && stack[0].isNativeMethod() && stack[0].getClassName().startsWith("sun.nio.ch");
            sightings = waits ? sightings + 1 : 0;
        }
        return thread;
    }

    static <T> Future<T> inBackground(Callable<T> job) {
        FutureTask<T> task = new FutureTask<>(job);
        new Thread(task).start();
        return task;
    }

    static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes(UTF_8));
    }

    static String text(ByteBuffer filled) {
        return UTF_8.decode(filled.flip()).toString();
    }

    static String readText(ReadableByteChannel channel) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(100);
        channel.read(buffer);
        return text(buffer);
    }

    static boolean hasIpv6() throws SocketException {
        return NetworkInterface.getByInetAddress(LOOPBACK).inetAddresses().anyMatch(Inet6Address.class::isInstance);
    }

    static void showOptions(String label, NetworkChannel channel) {
        List<SocketOption<?>> options = new ArrayList<>(channel.supportedOptions());
        options.sort(Comparator.comparing(SocketOption::name));
        for (SocketOption<?> option : options) {
            show(label + " " + option, () -> channel.getOption(option));
            for (Object value : List.of(true, false, -1, 0, 35, 5000))
                if (option.type().isInstance(value))
                    show("    set to " + value, () -> changed(channel, option, value));
        }
    }

    private static <T> T changed(NetworkChannel channel, SocketOption<T> option, Object value) throws IOException {
        return channel.setOption(option, option.type().cast(value)).getOption(option);
    }

    /** Both ends of a TCP connection. */
    record Link(SocketChannel near, SocketChannel far) implements AutoCloseable {
        static Link open() throws IOException {
            try (ServerSocketChannel listener = ServerSocketChannel.open().bind(ANY_PORT)) {
                return new Link(SocketChannel.open(listener.getLocalAddress()), listener.accept());
            }
        }

        @Override
        public void close() throws IOException {
            near.close();
            far.close();
        }
    }
}
