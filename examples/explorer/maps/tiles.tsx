<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="704" columns="32">
 <image source="tiles.png" width="512" height="352"/>
 <tile id="4">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 8,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="4" duration="280"/>
   <frame tileid="8" duration="280"/>
   <frame tileid="12" duration="280"/>
   <frame tileid="16" duration="280"/>
  </animation>
 </tile>
 <tile id="5">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="5" duration="280"/>
   <frame tileid="9" duration="280"/>
   <frame tileid="13" duration="280"/>
   <frame tileid="17" duration="280"/>
  </animation>
 </tile>
 <tile id="6">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="6" duration="280"/>
   <frame tileid="10" duration="280"/>
   <frame tileid="14" duration="280"/>
   <frame tileid="18" duration="280"/>
  </animation>
 </tile>
 <tile id="7">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="7" duration="280"/>
   <frame tileid="11" duration="280"/>
   <frame tileid="15" duration="280"/>
   <frame tileid="19" duration="280"/>
  </animation>
 </tile>
 <tile id="36">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="36" duration="280"/>
   <frame tileid="40" duration="280"/>
   <frame tileid="44" duration="280"/>
   <frame tileid="48" duration="280"/>
  </animation>
 </tile>
 <tile id="37">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="37" duration="280"/>
   <frame tileid="41" duration="280"/>
   <frame tileid="45" duration="280"/>
   <frame tileid="49" duration="280"/>
  </animation>
 </tile>
 <tile id="38">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="39">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="39" duration="280"/>
   <frame tileid="43" duration="280"/>
   <frame tileid="47" duration="280"/>
   <frame tileid="51" duration="280"/>
  </animation>
 </tile>
 <tile id="68">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="68" duration="280"/>
   <frame tileid="72" duration="280"/>
   <frame tileid="76" duration="280"/>
   <frame tileid="80" duration="280"/>
  </animation>
 </tile>
 <tile id="69">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
  <animation>
   <frame tileid="69" duration="280"/>
   <frame tileid="73" duration="280"/>
   <frame tileid="77" duration="280"/>
   <frame tileid="81" duration="280"/>
  </animation>
 </tile>
 <tile id="70">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="70" duration="280"/>
   <frame tileid="74" duration="280"/>
   <frame tileid="78" duration="280"/>
   <frame tileid="82" duration="280"/>
  </animation>
 </tile>
 <tile id="71">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="71" duration="280"/>
   <frame tileid="75" duration="280"/>
   <frame tileid="79" duration="280"/>
   <frame tileid="83" duration="280"/>
  </animation>
 </tile>
 <tile id="101">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="101" duration="280"/>
   <frame tileid="105" duration="280"/>
   <frame tileid="109" duration="280"/>
   <frame tileid="113" duration="280"/>
  </animation>
 </tile>
 <tile id="102">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8 8,16 0,16 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="102" duration="280"/>
   <frame tileid="106" duration="280"/>
   <frame tileid="110" duration="280"/>
   <frame tileid="114" duration="280"/>
  </animation>
 </tile>
 <tile id="103">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="103" duration="280"/>
   <frame tileid="107" duration="280"/>
   <frame tileid="111" duration="280"/>
   <frame tileid="115" duration="280"/>
  </animation>
 </tile>
 <tile id="132">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="133">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="134">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="135">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="136">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="137">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="138">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="139">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="140">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="141">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="142">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="143">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="144">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="145">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="146">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="147">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="148">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="149">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="150">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="151">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="152">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="153">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="154">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="155">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="156">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="157">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="158">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="159">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="164">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="165">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="166">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="167">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="168">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="169">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="170">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="171">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="172">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="173">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="175">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="176">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="177">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="178">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="179">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="180">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="181">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="182">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="183">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="184">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="185">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="186">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="187">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="188">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="189">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="190">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="191">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="196">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="197">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="198">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="199">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="200">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="201">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="202">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="203">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="204">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="205">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="206">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="207">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="208">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="209">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="210">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="211">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="212">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="213">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="214">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="215">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="216">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="217">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="218">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="219">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="220">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="221">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="222">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="223">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="229">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="230">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8 8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="231">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="233">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="234">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8 8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="235">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="237">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="238">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8 8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="239">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="241">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="242">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8 8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="243">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="245">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="246">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8 8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="247">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="249">
  <objectgroup draworder="index">
   <object id="1" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="250">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="251">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="253">
  <objectgroup draworder="index">
   <object id="1" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="254">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="255">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="256">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="257">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="258">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="259">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="260">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="261">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="262">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="263">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="264">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="265">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="266">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="267">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="288">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="289">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="290">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="291">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="292">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="293">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="8" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="294">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="295">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="296">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="297">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="298">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="299">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="300">
  <objectgroup draworder="index">
   <object id="1" x="3" y="12" width="13" height="4"/>
  </objectgroup>
 </tile>
 <tile id="301">
  <objectgroup draworder="index">
   <object id="1" x="0" y="12" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="302">
  <objectgroup draworder="index">
   <object id="1" x="0" y="12" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="303">
  <objectgroup draworder="index">
   <object id="1" x="0" y="12" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="304">
  <objectgroup draworder="index">
   <object id="1" x="0" y="12" width="13" height="4"/>
  </objectgroup>
 </tile>
 <tile id="305">
  <objectgroup draworder="index">
   <object id="1" x="3" y="12" width="13" height="4"/>
  </objectgroup>
 </tile>
 <tile id="306">
  <objectgroup draworder="index">
   <object id="1" x="0" y="12" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="307">
  <objectgroup draworder="index">
   <object id="1" x="0" y="12" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="308">
  <objectgroup draworder="index">
   <object id="1" x="0" y="12" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="309">
  <objectgroup draworder="index">
   <object id="1" x="0" y="12" width="13" height="4"/>
  </objectgroup>
 </tile>
 <tile id="310">
  <objectgroup draworder="index">
   <object id="1" x="3" y="12" width="13" height="4"/>
  </objectgroup>
 </tile>
 <tile id="311">
  <objectgroup draworder="index">
   <object id="1" x="0" y="12" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="312">
  <objectgroup draworder="index">
   <object id="1" x="0" y="12" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="313">
  <objectgroup draworder="index">
   <object id="1" x="0" y="12" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="314">
  <objectgroup draworder="index">
   <object id="1" x="0" y="12" width="13" height="4"/>
  </objectgroup>
 </tile>
 <tile id="320">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="321">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="322">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="323">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="324">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="325">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="326">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
   <object id="2" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="327">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="328">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="329">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="330">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="331">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="332">
  <objectgroup draworder="index">
   <object id="1" x="3" y="0" width="13" height="16"/>
  </objectgroup>
 </tile>
 <tile id="333">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="334">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="335">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="336">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="13" height="16"/>
  </objectgroup>
 </tile>
 <tile id="337">
  <objectgroup draworder="index">
   <object id="1" x="3" y="0" width="13" height="16"/>
  </objectgroup>
 </tile>
 <tile id="338">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="339">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="340">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="341">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="13" height="16"/>
  </objectgroup>
 </tile>
 <tile id="342">
  <objectgroup draworder="index">
   <object id="1" x="3" y="0" width="13" height="16"/>
  </objectgroup>
 </tile>
 <tile id="343">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="344">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="345">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="346">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="13" height="16"/>
  </objectgroup>
 </tile>
 <tile id="347">
  <objectgroup draworder="index">
   <object id="1" x="2" y="0" width="14" height="16"/>
  </objectgroup>
 </tile>
 <tile id="348">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="349">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="350">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="351">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="14" height="16"/>
  </objectgroup>
 </tile>
 <tile id="353">
  <objectgroup draworder="index">
   <object id="1" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="354">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="355">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="357">
  <objectgroup draworder="index">
   <object id="1" x="8" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="358">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="8"/>
   <object id="2" x="0" y="8" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="359">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="361">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="362">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8 8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="363">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="364">
  <objectgroup draworder="index">
   <object id="1" x="3" y="0" width="13" height="16"/>
  </objectgroup>
 </tile>
 <tile id="365">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="366">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="367">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="368">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="13" height="16"/>
  </objectgroup>
 </tile>
 <tile id="369">
  <objectgroup draworder="index">
   <object id="1" x="3" y="0" width="13" height="16"/>
  </objectgroup>
 </tile>
 <tile id="370">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="371">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="372">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="373">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="13" height="16"/>
  </objectgroup>
 </tile>
 <tile id="374">
  <objectgroup draworder="index">
   <object id="1" x="3" y="0" width="13" height="16"/>
  </objectgroup>
 </tile>
 <tile id="375">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="376">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="377">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="378">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="13" height="16"/>
  </objectgroup>
 </tile>
 <tile id="379">
  <objectgroup draworder="index">
   <object id="1" x="2" y="0" width="14" height="16"/>
  </objectgroup>
 </tile>
 <tile id="380">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="381">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="382">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="383">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="14" height="16"/>
  </objectgroup>
 </tile>
 <tile id="396">
  <objectgroup draworder="index">
   <object id="1" x="3" y="0" width="13" height="4"/>
   <object id="2" x="3" y="4" width="13" height="10"/>
  </objectgroup>
 </tile>
 <tile id="397">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="4"/>
   <object id="2" x="0" y="4" width="13" height="10"/>
  </objectgroup>
 </tile>
 <tile id="398">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="399">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="4"/>
   <object id="2" x="3" y="4" width="13" height="10"/>
  </objectgroup>
 </tile>
 <tile id="400">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="13" height="4"/>
   <object id="2" x="0" y="4" width="13" height="10"/>
  </objectgroup>
 </tile>
 <tile id="401">
  <objectgroup draworder="index">
   <object id="1" x="3" y="0" width="13" height="14"/>
  </objectgroup>
 </tile>
 <tile id="402">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="14"/>
  </objectgroup>
 </tile>
 <tile id="403">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="14"/>
  </objectgroup>
 </tile>
 <tile id="404">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="14"/>
  </objectgroup>
 </tile>
 <tile id="405">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="13" height="14"/>
  </objectgroup>
 </tile>
 <tile id="406">
  <objectgroup draworder="index">
   <object id="1" x="3" y="0" width="13" height="14"/>
  </objectgroup>
 </tile>
 <tile id="407">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="14"/>
  </objectgroup>
 </tile>
 <tile id="408">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="14"/>
  </objectgroup>
 </tile>
 <tile id="409">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="14"/>
  </objectgroup>
 </tile>
 <tile id="410">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="13" height="14"/>
  </objectgroup>
 </tile>
 <tile id="411">
  <objectgroup draworder="index">
   <object id="1" x="2" y="0" width="14" height="14"/>
  </objectgroup>
 </tile>
 <tile id="412">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="14"/>
  </objectgroup>
 </tile>
 <tile id="413">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="14"/>
  </objectgroup>
 </tile>
 <tile id="414">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="14"/>
  </objectgroup>
 </tile>
 <tile id="415">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="14" height="14"/>
  </objectgroup>
 </tile>
 <tile id="436">
  <objectgroup draworder="index">
   <object id="1" x="3" y="12" width="13" height="4"/>
  </objectgroup>
 </tile>
 <tile id="437">
  <objectgroup draworder="index">
   <object id="1" x="0" y="12" width="13" height="4"/>
  </objectgroup>
 </tile>
 <tile id="438">
  <animation>
   <frame tileid="438" duration="140"/>
   <frame tileid="441" duration="140"/>
   <frame tileid="444" duration="140"/>
  </animation>
 </tile>
 <tile id="439">
  <animation>
   <frame tileid="439" duration="140"/>
   <frame tileid="442" duration="140"/>
   <frame tileid="445" duration="140"/>
  </animation>
 </tile>
 <tile id="440">
  <animation>
   <frame tileid="440" duration="140"/>
   <frame tileid="443" duration="140"/>
   <frame tileid="446" duration="140"/>
  </animation>
 </tile>
 <tile id="447">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="448">
  <objectgroup draworder="index">
   <object id="1" x="2" y="0" width="14" height="16"/>
  </objectgroup>
 </tile>
 <tile id="449">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="450">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="451">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="452">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="14" height="16"/>
  </objectgroup>
 </tile>
 <tile id="456">
  <objectgroup draworder="index">
   <object id="1" x="10" y="4" width="6" height="9"/>
  </objectgroup>
 </tile>
 <tile id="457">
  <objectgroup draworder="index">
   <object id="1" x="0" y="4" width="6" height="9"/>
  </objectgroup>
 </tile>
 <tile id="458">
  <objectgroup draworder="index">
   <object id="1" x="10" y="4" width="6" height="9"/>
  </objectgroup>
 </tile>
 <tile id="459">
  <objectgroup draworder="index">
   <object id="1" x="0" y="4" width="6" height="9"/>
  </objectgroup>
 </tile>
 <tile id="468">
  <objectgroup draworder="index">
   <object id="1" x="3" y="0" width="13" height="12"/>
  </objectgroup>
 </tile>
 <tile id="469">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="13" height="12"/>
  </objectgroup>
 </tile>
 <tile id="470">
  <objectgroup draworder="index">
   <object id="1" x="3" y="6" width="13" height="10"/>
   <object id="2" x="10" y="1" width="6" height="5"/>
  </objectgroup>
  <animation>
   <frame tileid="470" duration="140"/>
   <frame tileid="473" duration="140"/>
   <frame tileid="476" duration="140"/>
  </animation>
 </tile>
 <tile id="471">
  <objectgroup draworder="index">
   <object id="1" x="0" y="6" width="16" height="10"/>
   <object id="2" x="0" y="1" width="16" height="5"/>
  </objectgroup>
  <animation>
   <frame tileid="471" duration="140"/>
   <frame tileid="474" duration="140"/>
   <frame tileid="477" duration="140"/>
  </animation>
 </tile>
 <tile id="472">
  <objectgroup draworder="index">
   <object id="1" x="0" y="6" width="13" height="10"/>
   <object id="2" x="0" y="1" width="6" height="5"/>
  </objectgroup>
  <animation>
   <frame tileid="472" duration="140"/>
   <frame tileid="475" duration="140"/>
   <frame tileid="478" duration="140"/>
  </animation>
 </tile>
 <tile id="480">
  <objectgroup draworder="index">
   <object id="1" x="2" y="0" width="14" height="16"/>
  </objectgroup>
 </tile>
 <tile id="481">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="482">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="483">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="484">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="14" height="16"/>
  </objectgroup>
 </tile>
 <tile id="488">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="489">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="490">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="491">
  <properties>
   <property name="flame" type="bool" value="true"/>
   <property name="glow" type="color" value="#ffffa850"/>
   <property name="reach" type="float" value="100"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="8" width="10" height="7"/>
  </objectgroup>
  <animation>
   <frame tileid="491" duration="130"/>
   <frame tileid="539" duration="130"/>
   <frame tileid="540" duration="130"/>
  </animation>
 </tile>
 <tile id="492">
  <objectgroup draworder="index">
   <object id="1" x="10" y="4" width="6" height="9"/>
  </objectgroup>
 </tile>
 <tile id="493">
  <objectgroup draworder="index">
   <object id="1" x="0" y="4" width="6" height="9"/>
  </objectgroup>
 </tile>
 <tile id="494">
  <objectgroup draworder="index">
   <object id="1" x="10" y="4" width="6" height="9"/>
  </objectgroup>
 </tile>
 <tile id="495">
  <objectgroup draworder="index">
   <object id="1" x="0" y="4" width="6" height="9"/>
  </objectgroup>
 </tile>
 <tile id="496">
  <objectgroup draworder="index">
   <object id="1" x="10" y="4" width="6" height="9"/>
  </objectgroup>
 </tile>
 <tile id="497">
  <objectgroup draworder="index">
   <object id="1" x="0" y="4" width="6" height="9"/>
  </objectgroup>
 </tile>
 <tile id="498">
  <objectgroup draworder="index">
   <object id="1" x="12" y="6" width="4" height="7"/>
  </objectgroup>
 </tile>
 <tile id="499">
  <objectgroup draworder="index">
   <object id="1" x="0" y="6" width="4" height="7"/>
  </objectgroup>
 </tile>
 <tile id="502">
  <objectgroup draworder="index">
   <object id="1" x="3" y="0" width="13" height="9"/>
   <object id="2" x="10" y="9" width="6" height="4"/>
  </objectgroup>
  <animation>
   <frame tileid="502" duration="140"/>
   <frame tileid="505" duration="140"/>
   <frame tileid="508" duration="140"/>
  </animation>
 </tile>
 <tile id="503">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="9"/>
   <object id="2" x="0" y="9" width="16" height="4"/>
  </objectgroup>
  <animation>
   <frame tileid="503" duration="140"/>
   <frame tileid="506" duration="140"/>
   <frame tileid="509" duration="140"/>
  </animation>
 </tile>
 <tile id="504">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="13" height="9"/>
   <object id="2" x="0" y="9" width="6" height="4"/>
  </objectgroup>
  <animation>
   <frame tileid="504" duration="140"/>
   <frame tileid="507" duration="140"/>
   <frame tileid="510" duration="140"/>
  </animation>
 </tile>
 <tile id="511">
  <objectgroup draworder="index">
   <object id="1" x="0" y="7" width="16" height="9"/>
  </objectgroup>
 </tile>
 <tile id="512">
  <objectgroup draworder="index">
   <object id="1" x="2" y="0" width="14" height="4"/>
   <object id="2" x="2" y="4" width="14" height="10"/>
  </objectgroup>
 </tile>
 <tile id="513">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="4"/>
   <object id="2" x="0" y="4" width="13" height="10"/>
  </objectgroup>
 </tile>
 <tile id="514">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="515">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="4"/>
   <object id="2" x="3" y="4" width="13" height="10"/>
  </objectgroup>
 </tile>
 <tile id="516">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="14" height="4"/>
   <object id="2" x="0" y="4" width="14" height="10"/>
  </objectgroup>
 </tile>
 <tile id="517">
  <objectgroup draworder="index">
   <object id="1" x="8" y="4" width="8" height="12"/>
  </objectgroup>
 </tile>
 <tile id="518">
  <objectgroup draworder="index">
   <object id="1" x="0" y="4" width="16" height="12"/>
  </objectgroup>
 </tile>
 <tile id="519">
  <objectgroup draworder="index">
   <object id="1" x="0" y="4" width="8" height="12"/>
  </objectgroup>
 </tile>
 <tile id="520">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="13" height="8"/>
  </objectgroup>
 </tile>
 <tile id="522">
  <objectgroup draworder="index">
   <object id="1" x="3" y="0" width="13" height="8"/>
  </objectgroup>
 </tile>
 <tile id="523">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="5" height="16"/>
  </objectgroup>
 </tile>
 <tile id="525">
  <objectgroup draworder="index">
   <object id="1" x="11" y="0" width="5" height="16"/>
  </objectgroup>
 </tile>
 <tile id="526">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="9" height="16"/>
  </objectgroup>
 </tile>
 <tile id="528">
  <objectgroup draworder="index">
   <object id="1" x="7" y="0" width="9" height="16"/>
  </objectgroup>
 </tile>
 <tile id="529">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="9" height="16"/>
   <object id="2" x="9" y="11" width="7" height="5"/>
  </objectgroup>
 </tile>
 <tile id="530">
  <objectgroup draworder="index">
   <object id="1" x="0" y="11" width="16" height="5"/>
  </objectgroup>
 </tile>
 <tile id="531">
  <objectgroup draworder="index">
   <object id="1" x="7" y="0" width="9" height="16"/>
   <object id="2" x="0" y="11" width="7" height="5"/>
  </objectgroup>
 </tile>
 <tile id="534">
  <objectgroup draworder="index">
   <object id="1" x="4" y="14" width="12" height="2"/>
  </objectgroup>
 </tile>
 <tile id="535">
  <objectgroup draworder="index">
   <object id="1" x="0" y="14" width="16" height="2"/>
  </objectgroup>
 </tile>
 <tile id="536">
  <objectgroup draworder="index">
   <object id="1" x="0" y="14" width="12" height="2"/>
  </objectgroup>
 </tile>
 <tile id="541">
  <properties>
   <property name="flame" type="bool" value="true"/>
   <property name="glow" type="color" value="#ffffa850"/>
   <property name="reach" type="float" value="100"/>
  </properties>
  <animation>
   <frame tileid="541" duration="130"/>
   <frame tileid="542" duration="130"/>
   <frame tileid="543" duration="130"/>
  </animation>
 </tile>
 <tile id="544">
  <objectgroup draworder="index">
   <object id="1" x="3" y="8" width="10" height="6"/>
  </objectgroup>
  <animation>
   <frame tileid="544" duration="130"/>
   <frame tileid="545" duration="130"/>
   <frame tileid="546" duration="130"/>
  </animation>
 </tile>
 <tile id="547">
  <objectgroup draworder="index">
   <object id="1" x="1" y="0" width="15" height="16"/>
  </objectgroup>
 </tile>
 <tile id="548">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="15" height="16"/>
  </objectgroup>
 </tile>
 <tile id="549">
  <objectgroup draworder="index">
   <object id="1" x="8" y="0" width="8" height="12"/>
  </objectgroup>
 </tile>
 <tile id="550">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="12"/>
  </objectgroup>
 </tile>
 <tile id="551">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="8" height="12"/>
  </objectgroup>
 </tile>
 <tile id="556">
  <objectgroup draworder="index">
   <object id="1" x="0" y="2" width="16" height="14"/>
  </objectgroup>
 </tile>
 <tile id="557">
  <objectgroup draworder="index">
   <object id="1" x="1" y="0" width="15" height="16"/>
  </objectgroup>
 </tile>
 <tile id="558">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="15" height="16"/>
  </objectgroup>
 </tile>
 <tile id="559">
  <objectgroup draworder="index">
   <object id="1" x="2" y="8" width="14" height="8"/>
  </objectgroup>
 </tile>
 <tile id="560">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="14" height="8"/>
  </objectgroup>
 </tile>
 <tile id="566">
  <objectgroup draworder="index">
   <object id="1" x="4" y="0" width="12" height="13"/>
  </objectgroup>
 </tile>
 <tile id="567">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="13"/>
  </objectgroup>
 </tile>
 <tile id="568">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="12" height="13"/>
  </objectgroup>
 </tile>
 <tile id="569">
  <objectgroup draworder="index">
   <object id="1" x="2" y="4" width="12" height="10"/>
  </objectgroup>
 </tile>
 <tile id="570">
  <objectgroup draworder="index">
   <object id="1" x="5" y="9" width="6" height="5"/>
  </objectgroup>
 </tile>
 <tile id="579">
  <objectgroup draworder="index">
   <object id="1" x="1" y="0" width="15" height="14"/>
  </objectgroup>
  <animation>
   <frame tileid="579" duration="130"/>
   <frame tileid="584" duration="130"/>
   <frame tileid="586" duration="130"/>
  </animation>
 </tile>
 <tile id="580">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="15" height="14"/>
  </objectgroup>
  <animation>
   <frame tileid="580" duration="130"/>
   <frame tileid="585" duration="130"/>
   <frame tileid="587" duration="130"/>
  </animation>
 </tile>
 <tile id="588">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="14"/>
  </objectgroup>
 </tile>
 <tile id="589">
  <objectgroup draworder="index">
   <object id="1" x="1" y="0" width="15" height="14"/>
  </objectgroup>
 </tile>
 <tile id="590">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="15" height="14"/>
  </objectgroup>
 </tile>
 <tile id="591">
  <objectgroup draworder="index">
   <object id="1" x="2" y="0" width="14" height="11"/>
  </objectgroup>
 </tile>
 <tile id="592">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="14" height="11"/>
  </objectgroup>
 </tile>
 <tile id="602">
  <objectgroup draworder="index">
   <object id="1" x="2" y="6" width="12" height="9">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="603">
  <objectgroup draworder="index">
   <object id="1" x="2" y="6" width="12" height="9">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="604">
  <objectgroup draworder="index">
   <object id="1" x="2" y="6" width="12" height="9">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="605">
  <objectgroup draworder="index">
   <object id="1" x="2" y="6" width="12" height="9">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="606">
  <objectgroup draworder="index">
   <object id="1" x="2" y="6" width="12" height="9">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="607">
  <objectgroup draworder="index">
   <object id="1" x="2" y="6" width="12" height="9">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="608">
  <properties>
   <property name="glow" type="color" value="#ff60f0dc"/>
   <property name="reach" type="float" value="36"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="8" width="10" height="6"/>
  </objectgroup>
  <animation>
   <frame tileid="608" duration="900"/>
   <frame tileid="609" duration="200"/>
  </animation>
 </tile>
 <tile id="610">
  <properties>
   <property name="glow" type="color" value="#ffff90cc"/>
   <property name="reach" type="float" value="36"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="8" width="10" height="6"/>
  </objectgroup>
  <animation>
   <frame tileid="610" duration="900"/>
   <frame tileid="611" duration="200"/>
  </animation>
 </tile>
 <tile id="612">
  <objectgroup draworder="index">
   <object id="1" x="2" y="7" width="12" height="7"/>
  </objectgroup>
 </tile>
 <tile id="613">
  <objectgroup draworder="index">
   <object id="1" x="2" y="6" width="12" height="9">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="614">
  <objectgroup draworder="index">
   <object id="1" x="1" y="4" width="14" height="11"/>
  </objectgroup>
 </tile>
 <tile id="615">
  <objectgroup draworder="index">
   <object id="1" x="3" y="7" width="10" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="616">
  <objectgroup draworder="index">
   <object id="1" x="3" y="8" width="10" height="7"/>
  </objectgroup>
 </tile>
 <tile id="617">
  <objectgroup draworder="index">
   <object id="1" x="2" y="7" width="12" height="8"/>
  </objectgroup>
 </tile>
 <tile id="619">
  <objectgroup draworder="index">
   <object id="1" x="0" y="7" width="16" height="7"/>
  </objectgroup>
 </tile>
 <tile id="620">
  <objectgroup draworder="index">
   <object id="1" x="5" y="7" width="11" height="7"/>
  </objectgroup>
 </tile>
 <tile id="621">
  <objectgroup draworder="index">
   <object id="1" x="0" y="7" width="11" height="7"/>
  </objectgroup>
 </tile>
 <tile id="622">
  <objectgroup draworder="index">
   <object id="1" x="5" y="0" width="6" height="16"/>
  </objectgroup>
 </tile>
 <tile id="623">
  <animation>
   <frame tileid="623" duration="680"/>
   <frame tileid="624" duration="680"/>
  </animation>
 </tile>
 <tile id="625">
  <animation>
   <frame tileid="625" duration="800"/>
   <frame tileid="626" duration="800"/>
  </animation>
 </tile>
 <tile id="627">
  <animation>
   <frame tileid="627" duration="740"/>
   <frame tileid="628" duration="740"/>
  </animation>
 </tile>
 <tile id="629">
  <animation>
   <frame tileid="629" duration="740"/>
   <frame tileid="630" duration="740"/>
  </animation>
 </tile>
 <tile id="631">
  <animation>
   <frame tileid="631" duration="740"/>
   <frame tileid="632" duration="740"/>
  </animation>
 </tile>
 <tile id="643">
  <objectgroup draworder="index">
   <object id="1" x="2" y="6" width="12" height="9"/>
  </objectgroup>
  <animation>
   <frame tileid="643" duration="600"/>
   <frame tileid="644" duration="600"/>
  </animation>
 </tile>
 <tile id="645">
  <objectgroup draworder="index">
   <object id="1" x="2" y="6" width="12" height="9"/>
  </objectgroup>
  <animation>
   <frame tileid="645" duration="520"/>
   <frame tileid="646" duration="520"/>
  </animation>
 </tile>
 <tile id="647">
  <objectgroup draworder="index">
   <object id="1" x="2" y="6" width="12" height="9"/>
  </objectgroup>
  <animation>
   <frame tileid="647" duration="560"/>
   <frame tileid="648" duration="560"/>
  </animation>
 </tile>
 <tile id="654" probability="0.8"/>
 <tile id="655" probability="0.5"/>
 <tile id="656" probability="0.5"/>
 <tile id="658" probability="0.1"/>
 <tile id="659" probability="0.3"/>
 <tile id="660" probability="0.3"/>
 <tile id="662" probability="0.3">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="662" duration="280"/>
   <frame tileid="663" duration="280"/>
   <frame tileid="664" duration="280"/>
   <frame tileid="665" duration="280"/>
  </animation>
 </tile>
 <tile id="666" probability="0.3">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="666" duration="280"/>
   <frame tileid="667" duration="280"/>
   <frame tileid="668" duration="280"/>
   <frame tileid="669" duration="280"/>
  </animation>
 </tile>
 <tile id="670" probability="0.1">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="670" duration="280"/>
   <frame tileid="671" duration="280"/>
   <frame tileid="672" duration="280"/>
   <frame tileid="673" duration="280"/>
  </animation>
 </tile>
 <tile id="676" probability="0.4"/>
 <tile id="677" probability="0.15"/>
 <tile id="680" probability="0.5"/>
 <tile id="681" probability="0.3"/>
 <tile id="682" probability="0.3"/>
 <tile id="683" probability="1.5"/>
 <tile id="684" probability="0.4">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="Grass" type="corner" tile="35">
   <wangcolor name="Grass" color="#66b551" tile="34" probability="1"/>
   <wangcolor name="Sand" color="#edd396" tile="96" probability="1"/>
   <wangtile tileid="0" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="2" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="32" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="33" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="34" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="35" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="64" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="65" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="66" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="67" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="96" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="97" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="98" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="99" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="654" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="655" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="656" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="657" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="658" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="659" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="660" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="661" wangid="0,2,0,2,0,2,0,2"/>
  </wangset>
  <wangset name="Water" type="corner" tile="39">
   <wangcolor name="Water" color="#3d9ad6" tile="38" probability="1"/>
   <wangtile tileid="4" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="5" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="6" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="7" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="36" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="37" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="38" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="39" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="68" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="69" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="70" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="71" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="101" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="102" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="103" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="662" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="666" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="670" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Deep water" type="corner" tile="55">
   <wangcolor name="Deep water" color="#23589f" tile="54" probability="1"/>
   <wangtile tileid="20" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="21" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="22" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="23" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="52" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="53" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="54" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="55" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="84" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="85" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="86" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="87" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="117" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="118" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="119" wangid="0,0,0,0,0,0,0,1"/>
  </wangset>
  <wangset name="Meadow" type="corner" tile="59">
   <wangcolor name="Meadow" color="#4a9a4b" tile="58" probability="1"/>
   <wangtile tileid="24" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="25" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="26" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="27" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="56" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="57" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="58" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="59" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="88" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="89" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="90" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="91" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="121" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="122" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="123" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="674" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="675" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Path" type="corner" tile="63">
   <wangcolor name="Path" color="#d8b072" tile="62" probability="1"/>
   <wangtile tileid="28" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="29" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="30" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="31" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="60" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="61" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="62" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="63" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="92" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="93" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="94" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="95" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="125" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="126" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="127" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="676" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="677" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="678" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Cobbles" type="corner" tile="163">
   <wangcolor name="Cobbles" color="#bdb7ad" tile="162" probability="1"/>
   <wangtile tileid="128" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="129" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="130" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="131" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="160" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="161" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="162" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="163" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="192" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="193" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="194" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="195" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="225" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="226" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="227" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="679" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Thicket" type="corner" tile="167">
   <wangcolor name="Thicket" color="#1c5244" tile="166" probability="1"/>
   <wangtile tileid="132" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="133" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="134" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="135" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="164" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="165" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="166" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="167" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="196" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="197" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="198" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="199" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="229" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="230" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="231" wangid="0,0,0,0,0,0,0,1"/>
  </wangset>
  <wangset name="Cliff" type="corner" tile="171">
   <wangcolor name="Cliff" color="#a17c64" tile="170" probability="1"/>
   <wangtile tileid="136" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="137" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="138" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="139" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="168" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="169" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="170" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="171" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="200" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="201" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="202" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="203" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="233" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="234" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="235" wangid="0,0,0,0,0,0,0,1"/>
  </wangset>
  <wangset name="Highland" type="corner" tile="175">
   <wangcolor name="Highland" color="#86ca5b" tile="174" probability="1"/>
   <wangtile tileid="140" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="141" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="142" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="143" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="172" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="173" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="174" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="175" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="204" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="205" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="206" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="207" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="237" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="238" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="239" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="680" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="681" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="682" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="683" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Cave wall" type="corner" tile="179">
   <wangcolor name="Cave wall" color="#52436c" tile="178" probability="1"/>
   <wangtile tileid="144" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="145" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="146" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="147" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="176" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="177" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="178" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="179" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="208" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="209" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="210" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="211" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="241" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="242" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="243" wangid="0,0,0,0,0,0,0,1"/>
  </wangset>
  <wangset name="Cave roof" type="corner" tile="183">
   <wangcolor name="Cave roof" color="#120e20" tile="182" probability="1"/>
   <wangtile tileid="148" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="149" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="150" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="151" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="180" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="181" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="182" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="183" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="212" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="213" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="214" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="215" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="245" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="246" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="247" wangid="0,0,0,0,0,0,0,1"/>
  </wangset>
  <wangset name="Crypt wall" type="corner" tile="187">
   <wangcolor name="Crypt wall" color="#6c7792" tile="186" probability="1"/>
   <wangtile tileid="152" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="153" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="154" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="155" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="184" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="185" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="186" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="187" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="216" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="217" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="218" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="219" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="249" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="250" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="251" wangid="0,0,0,0,0,0,0,1"/>
  </wangset>
  <wangset name="Crypt roof" type="corner" tile="191">
   <wangcolor name="Crypt roof" color="#282a42" tile="190" probability="1"/>
   <wangtile tileid="156" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="157" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="158" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="159" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="188" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="189" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="190" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="191" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="220" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="221" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="222" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="223" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="253" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="254" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="255" wangid="0,0,0,0,0,0,0,1"/>
  </wangset>
  <wangset name="Room wall" type="corner" tile="291">
   <wangcolor name="Room wall" color="#f2e2c0" tile="290" probability="1"/>
   <wangtile tileid="256" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="257" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="258" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="259" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="288" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="289" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="290" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="291" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="320" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="321" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="322" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="323" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="353" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="354" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="355" wangid="0,0,0,0,0,0,0,1"/>
  </wangset>
  <wangset name="Room roof" type="corner" tile="295">
   <wangcolor name="Room roof" color="#623a32" tile="294" probability="1"/>
   <wangtile tileid="260" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="261" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="262" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="263" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="292" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="293" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="294" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="295" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="324" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="325" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="326" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="327" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="357" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="358" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="359" wangid="0,0,0,0,0,0,0,1"/>
  </wangset>
  <wangset name="Pool" type="corner" tile="299">
   <wangcolor name="Pool" color="#27828a" tile="298" probability="1"/>
   <wangtile tileid="264" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="265" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="266" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="267" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="296" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="297" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="298" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="299" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="328" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="329" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="330" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="331" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="361" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="362" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="363" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="684" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
