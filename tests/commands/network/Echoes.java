import java.net.*;
import java.util.*;
import java.util.concurrent.*;

/** A virtual thread at each end of many connections. It finds them by reflection, so that JDK 17 compiles it. */
public class Echoes extends Probe {
    public static void main(String[] args) throws Exception {
        var threads = (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        ServerSocket server = new ServerSocket(0, 100, LOOPBACK);
        Future<?> acceptor = threads.submit(() -> {
            for (;;) {
                Socket served = server.accept();
                threads.submit(() -> served.getInputStream().transferTo(served.getOutputStream()));
            }
        });
        List<Callable<String>> clients = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            int number = i;
            clients.add(() -> {
                try (Socket client = new Socket(LOOPBACK, server.getLocalPort())) {
                    client.getOutputStream().write(number);
                    int echo = client.getInputStream().read();
                    client.setSoTimeout(20);
                    try {
                        return "unexpected " + client.getInputStream().read();
                    } catch (SocketTimeoutException thrown) {
                        return echo + " " + thrown.getMessage();
                    }
                }
            });
        }
        for (Future<String> answer : threads.invokeAll(clients))
            show("echo", answer::get);
        server.close();
        show("acceptor", () -> {
            try {
                return acceptor.get();
            } catch (ExecutionException thrown) {
                return thrown.getCause().getClass();
            }
        });
    }
}
