import com.ibm.icu.text.*;
import com.ibm.icu.util.ULocale;

public class Unicode {
    public static void main(String[] args) {
        System.out.println(Transliterator.getInstance("Greek-Latin; Latin-ASCII").transliterate("Καλημέρα κόσμε"));
        System.out.println(new RuleBasedNumberFormat(ULocale.FRENCH, RuleBasedNumberFormat.SPELLOUT).format(1234597));
        System.out.println(Collator.getInstance(new ULocale("de@collation=phonebook")).compare("Müller", "Muffel"));
        System.out.println(new MessageFormat("{0, plural, one{# plik} few{# pliki} other{# plików}}", new ULocale("pl"))
                .format(new Object[] {22}));
    }
}
