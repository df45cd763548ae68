<project default="all">
  <target name="all">
    <mkdir dir="out"/>
    <copy todir="out"><fileset dir="." includes="work.*"/></copy>
    <replaceregexp file="out/work.clj" match="\d+" replace="0" flags="g"/>
    <checksum file="out/work.clj" algorithm="SHA-256" todir="out"/>
    <xslt in="shop.xml" out="out/shop.xml" style="shop.xsl"/>
    <exec executable="echo" output="out/echo.txt"><arg value="spawned"/></exec>
  </target>
</project>
