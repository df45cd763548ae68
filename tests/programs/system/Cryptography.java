import java.security.*;
import java.util.*;
import javax.crypto.*;
import javax.crypto.spec.*;

public class Cryptography {
    static final byte[] TEXT = "attack at dawn".getBytes(), KEY = "sixteen byte key".getBytes();

    static String hex(byte[] bytes) { return HexFormat.of().formatHex(bytes); }

    public static void main(String[] args) {
        for (String name : List.of("MD5", "SHA-1", "SHA-256", "SHA-512", "SHA3-256"))
            Show.value(name, () -> hex(MessageDigest.getInstance(name).digest(TEXT)));
        Show.value("mac", () -> {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(KEY, "HmacSHA256"));
            return hex(mac.doFinal(TEXT));
        });
        Show.value("cipher", () -> {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(KEY, "AES"), new GCMParameterSpec(128, new byte[12]));
            return hex(cipher.doFinal(TEXT));
        });
        Show.value("random", () -> UUID.randomUUID().version() + " " + new SecureRandom().generateSeed(8).length);
        Show.value("providers", () -> Arrays.stream(Security.getProviders()).map(Provider::getName).toList());
    }
}
