<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>shop</artifactId>
  <version>1</version>
  <dependencies><dependency><groupId>example</groupId><artifactId>unversioned</artifactId></dependency></dependencies>
</project>
