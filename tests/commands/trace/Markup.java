// </script><script>window.ran = 1</script><!--
public class Markup {
    static String shared = "<img src=x onerror=";

    static void say(String text) {
        System.out.println(text + "</script><script>window.ran = 1</script>\033[31m");
    }

    public static void main(String[] args) throws InterruptedException {
        String wide世界 = "世界".repeat(60) + "\ud800\0";
        Thread thread = new Thread(() -> say("<b>&amp;</b>"), "<i>" + wide世界);
        thread.start();
        thread.join();
    }
}
