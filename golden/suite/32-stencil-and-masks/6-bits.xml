<!-- Each square sets one bit of the stencil: the left is blue, the right gold and their overlap green.
     The bar reads only the first bit, and so is red across the whole left square. -->
<scene version="1" width="160" height="120" background="0.1 0.1 0.15">
  <entity name="camera">
    <camera projection="pixel"/>
  </entity>
  <entity name="first bit">
    <mesh positions="20 15 0.5 20 85 0.5 100 85 0.5 20 15 0.5 100 85 0.5 100 15 0.5"/>
    <material shading="unlit" color="0.9 0.25 0.2" color-write="none" depth-write="false"
              stencil-reference="255" stencil-write-mask="1" stencil-pass="replace"/>
  </entity>
  <entity name="second bit">
    <mesh positions="60 35 0.5 60 105 0.5 140 105 0.5 60 35 0.5 140 105 0.5 140 35 0.5"/>
    <material shading="unlit" color="0.9 0.25 0.2" color-write="none" depth-write="false"
              stencil-reference="255" stencil-write-mask="2" stencil-pass="replace"/>
  </entity>
  <entity name="first">
    <mesh positions="0 0 0.5 0 120 0.5 160 120 0.5 0 0 0.5 160 120 0.5 160 0 0.5"/>
    <material shading="unlit" color="0.25 0.45 0.95" depth-test="always" stencil-test="equal"
              stencil-reference="1"/>
  </entity>
  <entity name="second">
    <mesh positions="0 0 0.5 0 120 0.5 160 120 0.5 0 0 0.5 160 120 0.5 160 0 0.5"/>
    <material shading="unlit" color="0.95 0.8 0.25" depth-test="always" stencil-test="equal"
              stencil-reference="2"/>
  </entity>
  <entity name="both">
    <mesh positions="0 0 0.5 0 120 0.5 160 120 0.5 0 0 0.5 160 120 0.5 160 0 0.5"/>
    <material shading="unlit" color="0.32 0.8 0.35" depth-test="always" stencil-test="equal"
              stencil-reference="3"/>
  </entity>
  <entity name="bar">
    <mesh positions="0 55 0.5 0 65 0.5 160 65 0.5 0 55 0.5 160 65 0.5 160 55 0.5"/>
    <material shading="unlit" color="0.9 0.25 0.2" depth-test="always" stencil-test="equal"
              stencil-reference="1" stencil-read-mask="1"/>
  </entity>
</scene>
