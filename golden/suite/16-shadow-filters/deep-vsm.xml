<!-- Three unseen tiles hover just above the floor, in a map that an unseen mast makes deep. Their
     shadows are even, and get bands in a map with less than 32-bit floats. -->
<scene version="1" width="160" height="120" background="0.1 0.1 0.15">
  <entity name="camera">
    <transform position="0 5 0" look-at="0 0 0"/>
    <camera projection="orthographic" ortho-height="6"/>
  </entity>
  <entity name="sun">
    <transform position="0 20 0" look-at="0 0 0"/>
    <light kind="directional" intensity="0.8" shadow-size="128" shadow="vsm" shadow-min-variance="2e-6"/>
  </entity>
  <entity name="sky">
    <light kind="ambient" intensity="0.2"/>
  </entity>
  <entity name="floor">
    <transform scale="7 1 5" rotation="0 0 0.5"/>
    <mesh shape="plane"/>
    <material color="0.8 0.8 0.8"/>
  </entity>
  <entity name="mast">
    <transform position="3.3 4 2.3" scale="0.2 12 0.2"/>
    <mesh shape="cube"/>
    <material color-write="none" depth-write="false"/>
  </entity>
  <entity name="tile 1">
    <transform position="0 0.04 -1.5" scale="5.9 1 1.1" rotation="0 0 0.5"/>
    <mesh shape="plane"/>
    <material color-write="none" depth-write="false"/>
  </entity>
  <entity name="tile 2">
    <transform position="0 0.1 0" scale="5.9 1 1.1" rotation="0 0 0.5"/>
    <mesh shape="plane"/>
    <material color-write="none" depth-write="false"/>
  </entity>
  <entity name="tile 3">
    <transform position="0 0.25 1.5" scale="5.9 1 1.1" rotation="0 0 0.5"/>
    <mesh shape="plane"/>
    <material color-write="none" depth-write="false"/>
  </entity>
</scene>
