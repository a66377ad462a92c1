<!-- A baked torch and its shadow, and darkness where the studded crate meets the floor. -->
<scene version="1" width="180" height="120" srgb="true">
  <lightmaps density="12"/>
  <ssao/>
  <entity name="camera">
    <transform position="2 3 4" look-at="0 0.3 0"/>
    <camera fov="35" near="1" far="30"/>
  </entity>
  <entity name="sky">
    <light kind="ambient" intensity="0.3" environment="studio"/>
  </entity>
  <entity name="torch">
    <transform position="-1.2 1.8 1.2"/>
    <light color="1 0.6 0.3" radius="7" baked="true" shadow="pcf"/>
  </entity>
  <entity name="floor">
    <transform scale="8"/>
    <mesh shape="plane"/>
    <material shading="pbr" color="0.7 0.7 0.7"/>
  </entity>
  <entity name="crate">
    <transform position="0 0.5 0"/>
    <mesh shape="cube"/>
    <material shading="pbr" color="0.5 0.7 0.9" roughness="0.5" normal-map="dome.png"/>
  </entity>
</scene>
