<!-- Red lies just behind green on both sides. A slope bias brings it through on the left, and must
     not outlast that draw. Blue is hidden in any case. -->
<scene version="1" width="160" height="120" background="0.1 0.1 0.15">
  <entity name="camera">
    <camera projection="pixel"/>
  </entity>
  <entity name="left">
    <mesh positions="15 20 0.4 15 100 0.6 75 100 0.6 15 20 0.4 75 100 0.6 75 20 0.4"/>
    <material shading="unlit" color="0.32 0.8 0.35"/>
  </entity>
  <entity name="right">
    <mesh positions="85 20 0.4 85 100 0.6 145 100 0.6 85 20 0.4 145 100 0.6 145 20 0.4"/>
    <material shading="unlit" color="0.32 0.8 0.35"/>
  </entity>
  <entity name="biased">
    <mesh positions="15 20 0.41 15 100 0.61 75 100 0.61 15 20 0.41 75 100 0.61 75 20 0.41"/>
    <material shading="unlit" color="0.9 0.25 0.2" depth-slope-bias="-8"/>
  </entity>
  <entity name="unbiased">
    <mesh positions="85 20 0.41 85 100 0.61 145 100 0.61 85 20 0.41 145 100 0.61 145 20 0.41"/>
    <material shading="unlit" color="0.9 0.25 0.2"/>
  </entity>
  <entity name="far behind">
    <mesh positions="15 20 0.7 15 100 0.9 75 100 0.9 15 20 0.7 75 100 0.9 75 20 0.7"/>
    <material shading="unlit" color="0.25 0.45 0.95"/>
  </entity>
</scene>
