import java.io.File;
import java.lang.management.*;
import java.util.logging.*;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.stream.*;

public class Platform {
    public static void main(String[] args) throws Exception {
        TransformerFactory.newInstance().newTransformer(new StreamSource(new File("shop.xsl")))
                .transform(new StreamSource(new File("shop.xml")), new StreamResult(System.out));
        Logger log = Logger.getLogger("shop");
        log.setFilter(entry -> !System.out.append(entry.getSourceMethodName()).equals(System.out));
        log.info("hidden");
        System.out.println(ManagementFactory.getRuntimeMXBean().getUptime() >= 0);
        System.out.println(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() > 0);
        System.out.println(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() > 0);
        System.out.println(ManagementFactory.getPlatformMBeanServer().getDefaultDomain());
    }
}
