import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

public class Html {
    public static void main(String[] args) {
        Document page = Jsoup.parse("<table><tr><td><b>one<i>two</b>&eacute;<td><a href=x>link".repeat(200));
        System.out.println(page.select("td:has(a) > *").size() + " " + page.outerHtml().hashCode());
    }
}
