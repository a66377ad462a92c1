<!-- Alpha blends a square, and takes none of its samples away. -->
<scene version="1" width="160" height="120" background="0.1 0.1 0.15" msaa="4">
  <entity name="camera">
    <camera projection="pixel"/>
  </entity>
  <entity name="bar">
    <mesh positions="10 45 0.75 10 75 0.75 150 75 0.75 10 45 0.75 150 75 0.75 150 45 0.75"/>
    <material shading="unlit" color="0.25 0.45 0.95"/>
  </entity>
  <entity name="glass">
    <mesh positions="55.5 20.5 0.25 55.5 100.5 0.25 105.5 100.5 0.25 55.5 20.5 0.25 105.5 100.5 0.25 105.5 20.5 0.25"/>
    <material shading="unlit" color="0.95 0.8 0.25 0.5" blend="alpha"/>
  </entity>
</scene>
