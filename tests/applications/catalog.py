"""Programs and libraries from Debian, and how to run each in a copy of the folder `input`."""

from dataclasses import dataclass

JARS = "/usr/share/java"
OPEN_LANG = "--add-opens=java.base/java.lang=ALL-UNNAMED"


@dataclass(frozen=True)
class Application:
    packages: str
    jars: str  # names in JARS, or paths
    command: str
    driver: str = ""  # a class in the folder `drivers`
    varying: str = r"\A\Z"  # matches output that differs between two runs
    status: int = 0  # of a run that works

    @property
    def class_path(self) -> str:
        return ":".join(jar if "/" in jar else f"{JARS}/{jar}.jar" for jar in self.jars.split())


def library(packages: str, jars: str, driver: str, arguments: str = "") -> Application:
    return Application(packages, jars, f"{driver} {arguments}", driver)


APPLICATIONS = {
    "abcl": Application("abcl", "abcl", "org.armedbear.lisp.Main --noinform --noinit --batch --load work.lisp"),
    "ant": Application("ant", "ant ant-launcher", "org.apache.tools.ant.Main", varying=r"Total time.*"),
    "antlr": Application("antlr4", "antlr4 antlr4-runtime antlr3-runtime stringtemplate4 treelayout",
                         "org.antlr.v4.Tool -visitor Sums.g4"),
    "beanshell": Application("bsh", "bsh", "bsh.Interpreter work.bsh"),
    "bouncycastle": library("libbcprov-java", "bcprov", "Ciphers"),
    "caffeine": library("libcaffeine-java", "caffeine", "Caches"),
    "checkstyle": Application("checkstyle", "checkstyle antlr antlr4-runtime commons-beanutils commons-collections3 "
                              "commons-logging guava picocli Saxon-HE",
                              "com.puppycrawl.tools.checkstyle.Main -c /sun_checks.xml Ledger.java", status=13),
    "clojure": Application("clojure", "clojure-1.11", "clojure.main work.clj"),
    "compress": library("libcommons-compress-java libxz-java", "commons-compress xz", "Compress"),
    "derby": library("libderby-java", "derby", "Database", "jdbc:derby:state;create=true"),
    "freemarker": library("libfreemarker-java", "freemarker", "FreeMarker"),
    "groovy": Application("groovy", "/usr/share/groovy/lib/*", "groovy.ui.GroovyMain work.groovy"),
    "guice": Application("libguice-java", "guice guava atinject-jsr330-api aopalliance", f"{OPEN_LANG} Injection",
                         "Injection"),
    "h2": library("libh2-java", "h2", "Database", "jdbc:h2:./state/shop"),
    "hsqldb": library("libhsqldb-java", "hsqldb", "Database", "jdbc:hsqldb:file:state/shop"),
    "icu": library("libicu4j-java", "icu4j", "Unicode"),
    "jackson": library("libjackson2-databind-java", "jackson-databind jackson-core jackson-annotations", "Jackson"),
    "janino": library("libjanino-java", "janino commons-compiler", "Expressions"),
    "javac": Application("", "", "com.sun.tools.javac.Main -Xlint:all -g -d out Ledger.java"),
    "javadoc": Application("", "", "jdk.javadoc.internal.tool.Main -notimestamp -d out Ledger.java"),
    "jdeps": Application("", "", f"com.sun.tools.jdeps.Main -v {JARS}/junit4.jar"),
    "jflex": Application("jflex", "jflex cup", "jflex.Main words.flex"),
    "jgit": library("libjgit-java", "org.eclipse.jgit javaewah slf4j-api slf4j-nop", "History"),
    "jruby": Application("jruby", "/usr/share/jruby/lib/jruby.jar", "-Djruby.home=/usr/share/jruby "
                         "-Djruby.native.enabled=false org.jruby.Main --disable-gems work.rb",
                         varying=r"\S+Z(?= \[main)"),
    "jsoup": library("libjsoup-java", "jsoup", "Html"),
    "junit5": Application("junit5", "junit-platform-console junit-platform-launcher junit-platform-reporting "
                          "junit-jupiter-engine junit-jupiter-api junit-jupiter-params junit-platform-engine "
                          "junit-platform-commons opentest4j opentest4j-reporting-events opentest4j-reporting-schema "
                          "apiguardian-api picocli univocity-parsers",
                          "org.junit.platform.console.ConsoleLauncher -c Jupiter", "Jupiter", r"\d+ ms", status=1),
    "jython": Application("jython", "jython", "-Dpython.home=/usr/share/jython -Dpython.cachedir.skip=true "
                          "org.python.util.jython -B work.jy"),
    "log4j": library("liblog4j2-java", "log4j-api log4j-core", "Logging"),
    "lucene": library("liblucene8-java", "lucene-core-8.7.0", "Lucene"),
    "maven": Application("maven", "/usr/share/maven/boot/plexus-classworlds-2.x.jar",
                         "-Dclassworlds.conf=/usr/share/maven/bin/m2.conf -Dmaven.home=/usr/share/maven "
                         "-Dmaven.multiModuleProjectDirectory=. -Dmaven.repo.local=state "
                         "org.codehaus.plexus.classworlds.launcher.Launcher --offline --batch-mode validate", status=1),
    "mockito": library("libmockito-java", "mockito-core byte-buddy byte-buddy-agent objenesis", "Mocks"),
    "pdfbox": library("libpdfbox2-java", "pdfbox2 fontbox2 commons-logging", "Pages"),
    "platform": library("", "", "Platform"),
    "procyon": Application("procyon-decompiler", "procyon-decompiler procyon-compilertools procyon-core jcommander",
                           f"com.strobel.decompiler.DecompilerDriver -o out {JARS}/hamcrest.jar"),
    "proguard": Application("proguard-cli", "proguard", f"proguard.ProGuard -injars {JARS}/commons-cli.jar -dontwarn "
                            "-dontnote -dontoptimize -printmapping -keep 'class **.DefaultParser { public *; }'"),
    "saxon": Application("libsaxonhe-java", "Saxon-HE", "net.sf.saxon.Transform -s:shop.xml -xsl:shop.xsl"),
    "scalac": Application("scala", "scala-compiler scala-library scala-reflect",
                          "scala.tools.nsc.Main -usejavacp -nobootcp Work.scala"),
    "snakeyaml": library("libyaml-snake-java", "snakeyaml", "Yaml"),
    "velocity": library("velocity", "velocity commons-collections3 commons-lang", "Velocity"),
    "xstream": library("libxstream-java", "xstream xpp3", "Streams"),
}
