<name>instrumentality_03</name>
<modType>object</modType>
<class>PhysicalObject</class>
<state>entity</state>
<format>1</format>
<synset>instrumentality.n.03</synset>
<parent>artifact_01</parent>
<qualitative>
  <prop val="artifact"/>
  <prop val="instrumental"/>
  <prop val="end"/>
</qualitative>
