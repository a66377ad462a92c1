<!-- Gold skips the test but still writes its depth, so it hides the middle of the blue bar.
     Red lies behind both. -->
<scene version="1" width="160" height="120" background="0.1 0.1 0.15">
  <entity name="camera">
    <camera projection="pixel"/>
  </entity>
  <entity name="first">
    <mesh positions="55 20 0.25 55 100 0.25 105 100 0.25 55 20 0.25 105 100 0.25 105 20 0.25"/>
    <material shading="unlit" color="0.95 0.8 0.25" depth-test="always"/>
  </entity>
  <entity name="bar">
    <mesh positions="10 45 0.75 10 75 0.75 150 75 0.75 10 45 0.75 150 75 0.75 150 45 0.75"/>
    <material shading="unlit" color="0.25 0.45 0.95"/>
  </entity>
  <entity name="hidden">
    <mesh positions="10 45 0.9 10 75 0.9 150 75 0.9 10 45 0.9 150 75 0.9 150 45 0.9"/>
    <material shading="unlit" color="0.9 0.25 0.2"/>
  </entity>
</scene>
