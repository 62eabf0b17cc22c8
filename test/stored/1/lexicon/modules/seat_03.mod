<name>seat_03</name>
<modType>object</modType>
<class>PhysicalObject</class>
<state>entity</state>
<format>1</format>
<synset>seat.n.03</synset>
<parent>instrumentality_03</parent>
<qualitative>
  <prop val="furniture"/>
  <prop val="sitting"/>
  <prop val="seat"/>
  <act val="sit"/>
</qualitative>
