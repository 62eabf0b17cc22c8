<name>cafe_01</name>
<modType>object</modType>
<class>PhysicalObject</class>
<state>entity</state>
<format>1</format>
<synset>cafe.n.01</synset>
<parent>artifact_01</parent>
<qualitative>
  <prop val="small"/>
  <prop val="restaurant"/>
  <prop val="drink"/>
  <prop val="snack"/>
  <prop val="sold"/>
  <prop val="cafe"/>
  <prop val="building"/>
  <act val="enter"/>
  <act val="buy"/>
  <act val="eat"/>
  <act val="drink"/>
</qualitative>
