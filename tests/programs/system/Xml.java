import java.io.*;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.stream.XMLInputFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.stream.*;
import javax.xml.validation.SchemaFactory;
import javax.xml.xpath.XPathFactory;
import org.xml.sax.InputSource;

public class Xml {
    static final String SHOP = "<shop><item price='3'>tea &amp; é</item><item price='4'>jam</item></shop>";

    static StreamSource source(String text) { return new StreamSource(new StringReader(text)); }

    public static void main(String[] args) throws Exception {
        var document = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new InputSource(new StringReader(SHOP)));
        Show.value("tree", () -> document.getDocumentElement().getTextContent());
        Show.value("path", () -> XPathFactory.newInstance().newXPath().evaluate("sum(//@price)", document));
        Show.value("stream", () -> {
            var reader = XMLInputFactory.newInstance().createXMLStreamReader(new StringReader(SHOP));
            reader.nextTag();
            reader.nextTag();
            return reader.getElementText();
        });
        // The style sheet is compiled to a class in a module of its own.
        Show.value("style", () -> {
            StringWriter text = new StringWriter();
            TransformerFactory.newInstance().newTransformer(source("""
                    <stylesheet version='1.0' xmlns='http://www.w3.org/1999/XSL/Transform'><output method='text'/>
                    <template match='item'>[<value-of select='@price * 2'/>]</template></stylesheet>"""))
                    .transform(source(SHOP), new StreamResult(text));
            return text;
        });
        Show.step("schema", () -> SchemaFactory.newInstance(XMLConstants.W3C_XML_SCHEMA_NS_URI)
                .newSchema(source("<schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='other' type='int'/></schema>"))
                .newValidator().validate(source(SHOP)));
    }
}
