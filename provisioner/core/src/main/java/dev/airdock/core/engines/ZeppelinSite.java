package dev.airdock.core.engines;

import java.io.StringWriter;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes {@code zeppelin-site.xml}. Equal maps give equal text. */
final class ZeppelinSite {
    private ZeppelinSite() {}

    static String of(Map<String, ?> properties) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartElement("configuration");
            for (Map.Entry<String, ?> property : new TreeMap<>(properties).entrySet()) {
                xml.writeCharacters("\n");
                xml.writeStartElement("property");
                element(xml, "name", property.getKey());
                element(xml, "value", property.getValue().toString());
                xml.writeEndElement();
            }
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException("Cannot write zeppelin-site.xml", e);
        }
        return text.toString();
    }

    private static void element(XMLStreamWriter xml, String name, String text) throws XMLStreamException {
        xml.writeStartElement(name);
        xml.writeCharacters(text);
        xml.writeEndElement();
    }
}
