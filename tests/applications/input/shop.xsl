<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="/shop">
    <list total="{format-number(sum(item/@price), '#.00')}">
      <xsl:for-each select="item">
        <xsl:sort select="@price" data-type="number"/>
        <entry><xsl:number value="position()" format="i "/><xsl:value-of select="."/></entry>
      </xsl:for-each>
    </list>
  </xsl:template>
</xsl:stylesheet>
