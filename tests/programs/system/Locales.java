import java.text.*;
import java.time.*;
import java.time.chrono.*;
import java.time.format.*;
import java.util.*;

public class Locales {
    public static void main(String[] args) {
        ZonedDateTime moment = Instant.ofEpochSecond(1_616_893_200).atZone(ZoneId.of("Europe/Berlin"));
        Show.value("date", () -> DateTimeFormatter.ofLocalizedDate(FormatStyle.FULL).withLocale(Locale.FRANCE).format(moment));
        Show.value("calendars", () -> JapaneseDate.from(moment) + " " + HijrahDate.from(moment));
        Show.value("money", () -> NumberFormat.getCurrencyInstance(Locale.GERMANY).format(1234.5));
        Show.value("message", () -> MessageFormat.format("{0,choice,1#one|1<{0,number}} of {1}", 12345, "x"));
        Show.value("order", () -> List.of("Zebra", "Äpfel", "apple").stream().sorted(Collator.getInstance(Locale.GERMAN)).toList());
        Show.value("normal", () -> Normalizer.normalize("ﬁé", Normalizer.Form.NFKD).length() + " " + Character.getName('é'));
        Show.value("words", () -> {
            BreakIterator words = BreakIterator.getWordInstance(Locale.US);
            words.setText("It's one.");
            return words.next();
        });
    }
}
