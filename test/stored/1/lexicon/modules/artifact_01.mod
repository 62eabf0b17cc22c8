<name>artifact_01</name>
<modType>object</modType>
<class>PhysicalObject</class>
<state>entity</state>
<format>1</format>
<synset>artifact.n.01</synset>
<parent>entity_01</parent>
<qualitative>
  <prop val="man-made"/>
  <prop val="object"/>
  <prop val="taken"/>
  <prop val="whole"/>
</qualitative>
