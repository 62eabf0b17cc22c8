<name>bench_01</name>
<modType>object</modType>
<class>PhysicalObject</class>
<state>entity</state>
<format>1</format>
<synset>bench.n.01</synset>
<parent>seat_03</parent>
<qualitative>
  <prop val="long"/>
  <prop val="seat"/>
  <prop val="bench"/>
  <prop val="furniture"/>
</qualitative>
