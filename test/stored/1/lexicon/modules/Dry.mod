<name>Dry</name>
<modType>general</modType>
<format>1</format>
<qualitative>
  <prop val="dry"/>
  <module val="waiting"/>
</qualitative>
