import com.sun.net.httpserver.*;
import java.io.*;
import java.net.*;
import java.net.http.*;
import java.security.KeyStore;
import java.util.*;
import java.util.concurrent.*;
import javax.net.ssl.*;

/** The JDK's HTTP server against both of its clients. With a key store as the argument, over TLS. */
public class Web extends Probe {
    static SSLContext context(String file) throws Exception {
        char[] password = "secret".toCharArray();
        KeyStore store = KeyStore.getInstance(new File(file), password);
        KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
        keys.init(store, password);
        TrustManagerFactory trust = TrustManagerFactory.getInstance("SunX509");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }

    public static void main(String[] args) throws Exception {
        SSLContext.setDefault(args.length > 0 ? context(args[0]) : SSLContext.getDefault());
        HttpServer server = args.length > 0 ? HttpsServer.create(ANY_PORT, 0) : HttpServer.create(ANY_PORT, 0);
        if (server instanceof HttpsServer secure)
            secure.setHttpsConfigurator(new HttpsConfigurator(SSLContext.getDefault()));
        server.createContext("/echo", exchange -> {
            byte[] body = exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write((exchange.getRequestMethod() + " " + new String(body)).getBytes());
            exchange.close();
        });
        server.start();
        URI root = URI.create((args.length > 0 ? "https" : "http") + "://127.0.0.1:" + server.getAddress().getPort());
        HttpClient client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
        for (String path : List.of("/echo", "/missing", "/echo")) {
            HttpRequest request = HttpRequest.newBuilder(root.resolve(path)).POST(HttpRequest.BodyPublishers.ofString("ping")).build();
            HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
            show(path, () -> response.statusCode() + " " + response.body());
        }
        try (InputStream answer = root.resolve("/echo").toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            show("URL", () -> new String(answer.readAllBytes()));
        }
        server.stop(0);
    }
}
