<name>entity_01</name>
<modType>object</modType>
<class>PhysicalObject</class>
<state>entity</state>
<format>1</format>
<synset>entity.n.01</synset>
<qualitative>
  <prop val="perceived"/>
  <prop val="known"/>
  <prop val="own"/>
  <prop val="distinct"/>
  <prop val="existence"/>
</qualitative>
