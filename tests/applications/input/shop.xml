<shop>
  <item kind="tool" price="12.5">Hammer</item>
  <item kind="food" price="1.25">Brötchen</item>
  <item kind="tool" price="7">File</item>
</shop>
