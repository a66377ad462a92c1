<!-- The stencil starts at 255, in blue, and the lower band is zeroed, in gold. Counting past either end
     wraps on the left, which swaps the colour, and stops on the right, which shows nothing. -->
<scene version="1" width="160" height="120" background="0.1 0.1 0.15" clear-stencil="255">
  <entity name="camera">
    <camera projection="pixel"/>
  </entity>
  <entity name="zeroed">
    <mesh positions="0 60 0.5 0 120 0.5 160 120 0.5 0 60 0.5 160 120 0.5 160 60 0.5"/>
    <material shading="unlit" color="0.9 0.25 0.2" color-write="none" depth-write="false"
              stencil-pass="zero"/>
  </entity>
  <entity name="increment-wrap">
    <mesh positions="20 15 0.5 20 45 0.5 70 45 0.5 20 15 0.5 70 45 0.5 70 15 0.5"/>
    <material shading="unlit" color="0.9 0.25 0.2" color-write="none" depth-write="false"
              stencil-pass="increment-wrap"/>
  </entity>
  <entity name="increment">
    <mesh positions="90 15 0.5 90 45 0.5 140 45 0.5 90 15 0.5 140 45 0.5 140 15 0.5"/>
    <material shading="unlit" color="0.9 0.25 0.2" color-write="none" depth-write="false"
              stencil-pass="increment"/>
  </entity>
  <entity name="decrement-wrap">
    <mesh positions="20 75 0.5 20 105 0.5 70 105 0.5 20 75 0.5 70 105 0.5 70 75 0.5"/>
    <material shading="unlit" color="0.9 0.25 0.2" color-write="none" depth-write="false"
              stencil-pass="decrement-wrap"/>
  </entity>
  <entity name="decrement">
    <mesh positions="90 75 0.5 90 105 0.5 140 105 0.5 90 75 0.5 140 105 0.5 140 75 0.5"/>
    <material shading="unlit" color="0.9 0.25 0.2" color-write="none" depth-write="false"
              stencil-pass="decrement"/>
  </entity>
  <entity name="255">
    <mesh positions="0 0 0.5 0 120 0.5 160 120 0.5 0 0 0.5 160 120 0.5 160 0 0.5"/>
    <material shading="unlit" color="0.25 0.45 0.95" depth-test="always" stencil-test="equal"
              stencil-reference="255"/>
  </entity>
  <entity name="0">
    <mesh positions="0 0 0.5 0 120 0.5 160 120 0.5 0 0 0.5 160 120 0.5 160 0 0.5"/>
    <material shading="unlit" color="0.95 0.8 0.25" depth-test="always" stencil-test="equal"
              stencil-reference="0"/>
  </entity>
</scene>
