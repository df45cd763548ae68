import java.util.HashSet;
import java.util.Set;

/** String constants, interning and identity hashes. */
public class Texts {
    static int größe, 名前;

    public static void main(String[] args) throws Exception {
        for (String literal : new String[] {"", "ascii", "nul\0", "caf\u00e9", "\u20ac", "\ud83d\ude00", "\ud83d alone"}) {
            String copy = new String(literal.toCharArray());
            System.out.println(literal.length() + " " + literal.hashCode() + " " + copy.equals(literal) + " "
                    + (copy.intern() == literal));
        }
        String[] interned = new String[6000];
        for (int i = 0; i < interned.length; i++)
            interned[i] = Integer.toString(i).concat(i % 2 == 0 ? "-" : "\u2014").intern();
        int same = 0;
        for (int i = 0; i < interned.length; i++)
            same += new String(interned[i]).intern() == interned[i] ? 1 : 0;
        System.out.println(same);
        System.out.println(("ab".intern() == "\u6261".intern()) + " " + System.mapLibraryName("z"));
        System.out.println(Texts.class.getDeclaredField("größe").getName() == "größe");
        System.out.println(Texts.class.getDeclaredField("名前").getName() == "名前");

        Set<Integer> hashes = new HashSet<>();
        for (int i = 0; i < 100; i++)
            hashes.add(new Object().hashCode());
        Object kept = new Object();
        int before = kept.hashCode();
        System.gc();
        System.out.println(hashes.size() + " " + (before == System.identityHashCode(kept)) + " "
                + System.identityHashCode(null));
    }
}
