<name>sofa_01</name>
<modType>object</modType>
<class>PhysicalObject</class>
<state>entity</state>
<format>1</format>
<synset>sofa.n.01</synset>
<parent>seat_03</parent>
<qualitative>
  <prop val="seat"/>
  <prop val="sofa"/>
  <prop val="furniture"/>
  <act val="sit"/>
  <act val="lie"/>
  <act val="sleep"/>
</qualitative>
