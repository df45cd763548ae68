import java.nio.charset.Charset;
import java.time.*;
import java.util.*;

public class CharsetsAndZones {
    public static void main(String[] args) {
        for (String name : List.of("UTF-8", "UTF-16", "UTF-32LE", "ISO-8859-15", "windows-1252", "Shift_JIS", "IBM037")) {
            byte[] bytes = "é€日😀".getBytes(Charset.forName(name));
            Show.value(name, () -> HexFormat.of().formatHex(bytes) + " " + new String(bytes, name));
        }
        Instant instant = Instant.ofEpochSecond(1_616_893_200);
        Show.value("summer", () -> instant.atZone(ZoneId.of("Europe/Paris")));
        Show.value("winter", () -> instant.minusSeconds(1).atZone(ZoneId.of("Europe/Paris")));
        Show.value("offset", () -> TimeZone.getTimeZone("Asia/Kolkata").getOffset(instant.toEpochMilli()));
    }
}
