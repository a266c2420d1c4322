<?xml version="1.0" encoding="UTF-8"?>
<!-- By their numbers in a map: 1 is a block, 2 a slope that rises to the right, 3 a one-way plank,
     4 has no shape, 5 is a block that was drawn carelessly, 6 a cup, 7 a ball and 8 a lower half. -->
<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="tiles.png" width="128" height="16"/>
 <tile id="0" type="rock">
  <properties><property name="hardness" type="int" value="3"/></properties>
  <objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="1"><objectgroup><object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
 <tile id="2">
  <properties><property name="one_way" type="bool" value="true"/></properties>
  <objectgroup><object x="0" y="0" width="16" height="4"/></objectgroup>
 </tile>
 <tile id="4"><objectgroup><object x="0.2" y="-0.13" width="15.6" height="16.3"/></objectgroup></tile>
 <tile id="5"><objectgroup><object x="0" y="0"><polygon points="0,0 2,0 2,12 14,12 14,0 16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="6"><objectgroup><object x="0" y="0" width="16" height="16"><ellipse/></object></objectgroup></tile>
 <tile id="7"><objectgroup><object x="0" y="8" width="16" height="8"/></objectgroup></tile>
</tileset>
