import java.security.*;
import java.util.HexFormat;
import javax.crypto.*;
import javax.crypto.spec.*;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

public class Ciphers {
    public static void main(String[] args) throws Exception {
        Security.addProvider(new BouncyCastleProvider());
        for (String provider : new String[] {"BC", "SunJCE"}) {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding", provider);
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), new GCMParameterSpec(128, new byte[12]));
            System.out.println(HexFormat.of().formatHex(cipher.doFinal(new byte[40])));
        }
        KeyPair keys = KeyPairGenerator.getInstance("EC").generateKeyPair();
        Signature signer = Signature.getInstance("SHA256withECDSA", "SunEC");
        Signature checker = Signature.getInstance("SHA256withECDSA", "BC");
        signer.initSign(keys.getPrivate());
        checker.initVerify(keys.getPublic());
        System.out.println(checker.verify(signer.sign()));
    }
}
