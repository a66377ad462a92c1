<!-- A ball with four shadows, one by each filter. Two of the lights fade as the inverse square. -->
<scene version="1" width="180" height="120" srgb="true">
  <entity name="camera">
    <transform position="0 5 5.5" look-at="0 0 0"/>
    <camera fov="35" near="1" far="30"/>
  </entity>
  <entity name="sky">
    <light kind="ambient" intensity="0.05"/>
  </entity>
  <entity name="hard">
    <transform position="-4 4 0" look-at="0 0 0"/>
    <light kind="directional" color="1 0.2 0.2" intensity="0.3" shadow="hard" shadow-size="256"
           shadow-clamp="false"/>
  </entity>
  <entity name="pcf">
    <transform position="2 2 0.5"/>
    <light color="0.2 1 0.2" intensity="1.5" falloff="inverse-square" shadow="pcf" shadow-size="128"/>
  </entity>
  <entity name="esm">
    <transform position="0.5 4 4" look-at="0 0 0"/>
    <light kind="directional" color="0.2 0.2 1" intensity="0.4" shadow="esm" shadow-size="128"/>
  </entity>
  <entity name="vsm">
    <transform position="-1 3 -3" look-at="0 0 0"/>
    <light kind="spot" intensity="4" cone="60" softness="0.5" falloff="inverse-square" shadow="vsm"
           shadow-size="128"/>
  </entity>
  <entity name="floor">
    <transform scale="8"/>
    <mesh shape="plane"/>
    <material shading="pbr" color="0.8 0.8 0.8" roughness="0.6"/>
  </entity>
  <entity name="ball">
    <transform position="0 0.7 0" scale="1.4"/>
    <mesh shape="sphere"/>
    <material shading="pbr" roughness="0.4"/>
  </entity>
  <entity name="lambert">
    <transform position="-1.7 0.25 1.3" scale="0.5"/>
    <mesh shape="cube"/>
  </entity>
  <entity name="unshadowed">
    <transform position="1.5 0.25 1.3" scale="0.5"/>
    <mesh shape="cube" receive-shadow="false"/>
    <material shading="pbr"/>
  </entity>
</scene>
