import freemarker.template.*;
import java.io.*;
import java.util.*;

public class FreeMarker {
    public static void main(String[] args) throws Exception {
        String text = "<#macro row n>${n?string('000.0')} ${(n * n)?c}</#macro><#list 1..50 as n><@row n/> </#list>"
                + "${day.plusDays(40).dayOfWeek} ${words?sort?join(', ')?cap_first}";
        Template template = new Template("page", text, new Configuration(Configuration.VERSION_2_3_23));
        template.process(Map.of("day", java.time.LocalDate.of(2000, 1, 1), "words", List.of("b", "a")),
                new OutputStreamWriter(System.out));
    }
}
