<name>crate_01</name>
<modType>object</modType>
<class>PhysicalObject</class>
<state>entity</state>
<format>1</format>
<synset>crate.n.01</synset>
<parent>instrumentality_03</parent>
<qualitative>
  <prop val="rugged"/>
  <prop val="box"/>
  <prop val="shipping"/>
  <prop val="crate"/>
  <prop val="container"/>
  <prop val="portable"/>
  <act val="open"/>
  <act val="close"/>
  <act val="carry"/>
  <act val="fill"/>
  <act val="contain"/>
  <act val="store"/>
  <act val="ship"/>
  <act val="hold"/>
  <act val="load"/>
  <act val="sit"/>
  <module val="Dry"/>
</qualitative>
