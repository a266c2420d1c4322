<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="40" columns="8">
 <image source="../art/tiles.png" width="128" height="80"/>
 <tile id="0"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="1"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="2"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="3"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="4"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="5"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="6"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="7"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="8"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="9"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="10"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="11"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="12"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="13"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="14"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="15"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="16"><objectgroup><object x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="17"><objectgroup><object x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="18"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="19"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="20"><properties><property name="one_way" type="bool" value="true"/></properties><objectgroup><object x="0" y="0" width="16" height="5"/></objectgroup></tile>
 <tile id="21"><properties><property name="one_way" type="bool" value="true"/></properties><objectgroup><object x="0" y="0" width="16" height="5"/></objectgroup></tile>
 <tile id="22"><properties><property name="one_way" type="bool" value="true"/></properties><objectgroup><object x="0" y="0" width="16" height="5"/></objectgroup></tile>
 <tile id="23"><properties><property name="hurts" type="bool" value="true"/></properties></tile>
 <tile id="24"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="25"><properties><property name="spent" type="int" value="25"/></properties><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="26"><animation><frame tileid="26" duration="160"/><frame tileid="27" duration="160"/><frame tileid="28" duration="160"/><frame tileid="29" duration="160"/></animation></tile>
 <tile id="30"><properties><property name="drowns" type="bool" value="true"/></properties></tile>
</tileset>
