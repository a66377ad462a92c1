<!-- Needs the shaders of its folder. -->
<scene version="1" width="640" height="360" srgb="true" msaa="4">
  <entity name="camera">
    <transform position="0.4 2.2 5.6" look-at="0 0.7 0"/>
    <camera fov="36"/>
  </entity>
  <entity name="sun">
    <transform position="-4 4 3" look-at="0 0 0"/>
    <light kind="directional" color="1 0.88 0.72" intensity="0.95" shadow="pcf"/>
  </entity>
  <entity name="sky">
    <light kind="ambient" color="0.6 0.72 1" intensity="0.25"/>
  </entity>
  <entity name="floor">
    <transform scale="120"/>
    <mesh shape="plane" uv-scale="12" cast-shadow="false"/>
    <pattern kind="tiles" color-a="0.75 0.68 0.6" color-b="0.45 0.4 0.36" gap="0.03"/>
    <shader name="inlay" inlay="mosaic.png" rings="2 2.3  2.4 2.45"/>
  </entity>
  <entity name="ball">
    <transform position="-0.8 0.8 0" scale="1.6"/>
    <mesh shape="sphere"/>
    <shader name="marble"/>
  </entity>
  <entity name="ring">
    <transform position="1 0.26 0.6" scale="1.5"/>
    <mesh shape="torus" thickness="0.34"/>
    <shader name="marble" veins="4" layers="0.7 0.8 0.6  0.05 0.3 0.2  0.01 0.12 0.08"/>
  </entity>
  <entity name="air">
    <shader name="haze" reach="24"/>
  </entity>
</scene>
