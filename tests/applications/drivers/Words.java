import jakarta.servlet.http.*;
import java.io.IOException;
import java.util.*;

/** A servlet that counts the words of its parameter, from a query or a form. */
public class Words extends HttpServlet {
    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Map<String, Integer> counts = new TreeMap<>();
        for (String word : request.getParameter("text").split(" "))
            counts.merge(word, 1, Integer::sum);
        response.setContentType("text/plain;charset=UTF-8");
        response.getWriter().println(counts);
    }
}
