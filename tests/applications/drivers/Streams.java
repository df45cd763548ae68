import com.thoughtworks.xstream.XStream;
import java.util.*;

public class Streams {
    static class Node {
        final List<Object> links = new ArrayList<>(List.of(1.5, new Date(0), Locale.UK, new int[] {1}));
    }

    public static void main(String[] args) {
        XStream stream = new XStream();
        stream.allowTypes(new Class<?>[] {Node.class});
        Node node = new Node();
        node.links.add(node);
        System.out.println(stream.toXML(stream.fromXML(stream.toXML(node))));
    }
}
