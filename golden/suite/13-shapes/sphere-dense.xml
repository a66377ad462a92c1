<!-- A sphere of over 65,536 vertices, seen from below, where 16-bit indices would leave a hole. -->
<scene version="1" width="120" height="120" background="0.1 0.1 0.15">
  <entity name="camera">
    <transform position="1 -1.6 1.8" look-at="0 0 0"/>
    <camera fov="39"/>
  </entity>
  <entity name="sun">
    <transform position="4 -5 2" look-at="0 0 0"/>
    <light kind="directional" intensity="0.85"/>
  </entity>
  <entity name="sky">
    <light kind="ambient" intensity="0.25"/>
  </entity>
  <entity name="sphere">
    <mesh shape="sphere" segments="400"/>
  </entity>
</scene>
