<!-- An unseen tile slopes through the floor by a sixteenth of a degree, in a map that an unseen mast
     makes deep. Its shadow ends in the middle, and elsewhere if the map has only 16 bits. -->
<scene version="1" width="160" height="120" background="0.1 0.1 0.15">
  <entity name="camera">
    <transform position="0 5 0" look-at="0 0 0"/>
    <camera projection="orthographic" ortho-height="6"/>
  </entity>
  <entity name="sun">
    <transform position="0 20 0" look-at="0 0 0"/>
    <light kind="directional" intensity="0.8" shadow-size="128"
           shadow="pcf" shadow-bias="0" shadow-slope-bias="0" shadow-normal-offset="0"/>
  </entity>
  <entity name="sky">
    <light kind="ambient" intensity="0.2"/>
  </entity>
  <entity name="floor">
    <transform scale="7 1 5"/>
    <mesh shape="plane" cast-shadow="false"/>
    <material color="0.8 0.8 0.8"/>
  </entity>
  <entity name="mast">
    <transform position="3.3 4 2.3" scale="0.2 12 0.2"/>
    <mesh shape="cube"/>
    <material color-write="none" depth-write="false"/>
  </entity>
  <entity name="tile">
    <transform scale="5.9 1 3.9" rotation="0 0 0.06"/>
    <mesh shape="plane"/>
    <material color-write="none" depth-write="false"/>
  </entity>
</scene>
